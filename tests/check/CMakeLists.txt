diorama_tests(check
    SOURCES findings_test.cpp whole_test.cpp
    LIBRARIES room_check room_warcraft_format test_dungeon test_playing)
target_compile_definitions(check_tests PRIVATE DIORAMA_DOCS="${PROJECT_SOURCE_DIR}/docs")
