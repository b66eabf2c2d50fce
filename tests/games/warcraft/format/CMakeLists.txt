diorama_tests(warcraft_format
    SOURCES mdl_test.cpp mdl_write_test.cpp mdx_damage_test.cpp mdx_layout_test.cpp slk_test.cpp write_test.cpp
    LIBRARIES lib_warcraft_format)
