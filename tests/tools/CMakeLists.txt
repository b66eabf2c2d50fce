diorama_tests(tools SOURCES director_test.cpp framing_test.cpp LIBRARIES test_models room_tools)
