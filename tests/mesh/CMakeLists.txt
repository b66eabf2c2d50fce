diorama_tests(mesh SOURCES read_test.cpp LIBRARIES room_mesh test_models)
