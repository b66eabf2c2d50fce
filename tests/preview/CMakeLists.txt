diorama_tests(preview
    SOURCES framing_test.cpp planning_test.cpp
    LIBRARIES test_models lib_inspect)
