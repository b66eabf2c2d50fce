diorama_library(warcraft_play
    SOURCES curve.cpp event_point.cpp event_tables.cpp fixtures.cpp geosets.cpp instance.cpp
            instance_draw.cpp limits.cpp materials.cpp mesh_reach.cpp model.cpp model_emitter.cpp packed_clip.cpp
            packed_clip_kernels.cpp particle_emitter.cpp playhead.cpp ribbon_emitter.cpp
            popcorn.cpp skeleton.cpp stand_ins.cpp teams.cpp
    USES effects asset warcraft_format
    LIBRARIES PkgConfig::highway)
