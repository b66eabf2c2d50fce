diorama_library(warcraft_play
    SOURCES curve.cpp event_point.cpp event_tables.cpp fixtures.cpp geosets.cpp instance.cpp
            instance_draw.cpp limits.cpp materials.cpp mesh_reach.cpp model.cpp model_emitter.cpp
            packing.cpp particle_emitter.cpp playhead.cpp ribbon_emitter.cpp popcorn.cpp skeleton.cpp
            stand_ins.cpp teams.cpp
    USES animation effects asset warcraft_format)
diorama_hot_sources(instance.cpp instance_draw.cpp materials.cpp skeleton.cpp)
