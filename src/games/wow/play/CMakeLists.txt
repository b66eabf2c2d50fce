diorama_library(wow_play
    SOURCES building.cpp building_draw.cpp building_visibility.cpp doodad.cpp doodad_bones.cpp
            doodad_draw.cpp doodad_fixtures.cpp doodad_motion.cpp doodad_particles.cpp doodad_ribbons.cpp
            doodad_shaders.cpp doodad_skins.cpp group_look.cpp group_shape.cpp liquid.cpp
            materials.cpp outfit.cpp paths.cpp portal_graph.cpp potential_sight.cpp side_files.cpp
            streamer.cpp traversal.cpp vertex_light.cpp
    USES animation effects asset wow_format
    LIBRARIES Threads::Threads)
