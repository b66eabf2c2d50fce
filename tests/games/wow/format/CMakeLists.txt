diorama_tests(wow_format
    SOURCES m2_test.cpp wmo_test.cpp
    LIBRARIES lib_wow_format)
