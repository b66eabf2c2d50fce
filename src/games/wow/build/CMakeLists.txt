diorama_library(wow_build
    SOURCES build.cpp build_files.cpp building_files.cpp cache.cpp chambers.cpp cutter.cpp
            dependencies.cpp doodads.cpp draft.cpp exported_walls.cpp faces.cpp field.cpp floors.cpp
            game_materials.cpp grid.cpp group_file.cpp group_lists.cpp groups.cpp implied_lights.cpp
            joiner.cpp lights.cpp materials.cpp names.cpp openings.cpp piece_facets.cpp pieces.cpp
            placed_openings.cpp polygon.cpp project.cpp reassemble.cpp regroup.cpp revise.cpp rim.cpp
            room_queries.cpp rooms.cpp selections.cpp sight_lines.cpp sources.cpp space.cpp strays.cpp
            walls.cpp watershed.cpp windows.cpp
    USES api model_import output wow_play
    LIBRARIES ${MESHOPTIMIZER_LIBRARY} nlohmann_json::nlohmann_json)
