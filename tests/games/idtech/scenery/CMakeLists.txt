diorama_tests(idtech_scenery SOURCES lamps_test.cpp scenery_test.cpp
    LIBRARIES lib_idtech_scenery test_models diorama::render)
