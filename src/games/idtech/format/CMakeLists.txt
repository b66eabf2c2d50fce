diorama_library(idtech_format
    SOURCES args.cpp bodies.cpp decl_file.cpp decls.cpp expression.cpp lexer.cpp map.cpp
            material.cpp particle.cpp
    USES vfs)
