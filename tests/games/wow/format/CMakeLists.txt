diorama_tests(wow_format
    SOURCES list_file_test.cpp m2_test.cpp wmo_test.cpp
    LIBRARIES lib_wow_format)
