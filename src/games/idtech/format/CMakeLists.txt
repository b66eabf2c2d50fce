diorama_library(idtech_format
    SOURCES args.cpp bodies.cpp decl_file.cpp decls.cpp lexer.cpp map.cpp material.cpp
    USES vfs)
