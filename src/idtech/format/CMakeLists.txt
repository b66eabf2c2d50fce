diorama_room(idtech_format
    SOURCES decl_file.cpp decls.cpp lexer.cpp map.cpp
    ROOMS vfs)
