diorama_tests(warcraft_map
    SOURCES drawing_test.cpp format_test.cpp
    LIBRARIES lib_preview lib_warcraft_map test_playing)
