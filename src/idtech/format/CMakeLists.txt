diorama_room(idtech_format
    SOURCES bodies.cpp decl_file.cpp decls.cpp lexer.cpp map.cpp material.cpp
    ROOMS vfs)
