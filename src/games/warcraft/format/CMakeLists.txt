diorama_library(warcraft_format
    SOURCES differences.cpp mdl_fields.cpp mdl_lexer.cpp mdl_parser.cpp mdl_reader.cpp mdl_text.cpp
            mdl_writer.cpp mdx_chunks.cpp mdx_reader.cpp read.cpp slk.cpp slk_cells.cpp versions.cpp
            walk.cpp write.cpp
    USES core)
