diorama_tests(ecstatica
    SOURCES classes_test.cpp format_test.cpp playing_test.cpp
    LIBRARIES lib_ecstatica_play rapidcheck)
target_compile_definitions(ecstatica_tests PRIVATE DIORAMA_DOCS="${PROJECT_SOURCE_DIR}/docs")
