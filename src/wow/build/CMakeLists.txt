diorama_room(wow_build
    SOURCES build.cpp faces.cpp furnishings.cpp group_file.cpp groups.cpp materials.cpp names.cpp
            openings.cpp partition.cpp pieces.cpp polygon.cpp project.cpp rooms.cpp section.cpp
            space.cpp walls.cpp
    ROOMS collision image model wow_format
    LIBRARIES ${MESHOPTIMIZER_LIBRARY} nlohmann_json::nlohmann_json)
