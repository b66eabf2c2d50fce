diorama_tests(idtech_format SOURCES decls_test.cpp lexer_test.cpp map_test.cpp
    LIBRARIES room_idtech_format)
