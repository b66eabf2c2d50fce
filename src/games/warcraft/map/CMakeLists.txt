add_subdirectory(format)

diorama_library(warcraft_map
    SOURCES chunk_mesh.cpp cliff_models.cpp document.cpp generated_ground.cpp ground_painter.cpp
            land.cpp map.cpp map_asset.cpp map_director.cpp placing.cpp references.cpp relief.cpp
            scenery.cpp shapes.cpp stand_in_looks.cpp tileset.cpp types.cpp water.cpp
    USES scene warcraft_map_format warcraft_play)
