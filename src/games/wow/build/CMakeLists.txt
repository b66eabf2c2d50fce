diorama_library(wow_build
    SOURCES build.cpp build_files.cpp building_files.cpp chambers.cpp cutter.cpp faces.cpp field.cpp furnishings.cpp
            grid.cpp group_file.cpp groups.cpp joiner.cpp materials.cpp names.cpp openings.cpp pieces.cpp
            placed_openings.cpp polygon.cpp project.cpp rim.cpp room_queries.cpp rooms.cpp sight_lines.cpp space.cpp
            strays.cpp walls.cpp watershed.cpp windows.cpp
    USES api model_import output wow_play
    LIBRARIES ${MESHOPTIMIZER_LIBRARY} nlohmann_json::nlohmann_json)
