diorama_room(entity
    SOURCES class_table.cpp save_file.cpp timers.cpp
    ROOMS core
    LIBRARIES PkgConfig::deflate)
