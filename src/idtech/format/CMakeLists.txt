diorama_room(idtech_format
    SOURCES lexer.cpp
    ROOMS vfs)
