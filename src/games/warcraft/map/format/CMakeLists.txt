diorama_library(warcraft_map_format
    SOURCES map_info.cpp object_data.cpp placements.cpp script.cpp terrain.cpp
    USES core)
