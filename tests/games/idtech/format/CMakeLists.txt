diorama_tests(idtech_format
    SOURCES args_test.cpp decls_test.cpp lexer_test.cpp map_test.cpp
    LIBRARIES lib_api lib_idtech_format)
