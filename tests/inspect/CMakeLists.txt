diorama_tests(inspect
    SOURCES encoding_test.cpp findings_test.cpp whole_test.cpp
    LIBRARIES lib_inspect lib_warcraft_format test_dungeon test_playing)
target_compile_definitions(inspect_tests PRIVATE DIORAMA_DOCS="${PROJECT_SOURCE_DIR}/docs")
