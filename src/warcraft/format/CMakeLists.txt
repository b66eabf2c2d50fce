diorama_room(warcraft_format
    SOURCES mdl_fields.cpp mdl_lexer.cpp mdl_parser.cpp mdl_reader.cpp mdx_chunks.cpp mdx_reader.cpp
            read.cpp slk.cpp slk_cells.cpp write.cpp
    ROOMS core)
