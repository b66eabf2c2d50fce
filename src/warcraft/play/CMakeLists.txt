diorama_room(warcraft_play
    SOURCES curve.cpp event_point.cpp event_tables.cpp fixtures.cpp geosets.cpp instance.cpp
            instance_draw.cpp limits.cpp materials.cpp model.cpp model_emitter.cpp particle_emitter.cpp
            playhead.cpp reel.cpp reel_kernels.cpp ribbon_emitter.cpp skeleton.cpp stand_ins.cpp teams.cpp
    ROOMS effects stage warcraft_format
    LIBRARIES PkgConfig::highway)
