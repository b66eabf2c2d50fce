diorama_library(wow_build
    SOURCES build.cpp build_files.cpp building_files.cpp faces.cpp furnishings.cpp group_file.cpp
            groups.cpp materials.cpp names.cpp openings.cpp partition.cpp pieces.cpp polygon.cpp
            project.cpp rooms.cpp section.cpp space.cpp walls.cpp
    USES api model_import output wow_play
    LIBRARIES ${MESHOPTIMIZER_LIBRARY} nlohmann_json::nlohmann_json)
