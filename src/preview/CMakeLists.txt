diorama_library(preview
    SOURCES coverage.cpp floor_plan.cpp framing.cpp height_map.cpp planning.cpp preview.cpp
            render.cpp sound_track.cpp
    USES api audio media_wav render
    LIBRARIES Threads::Threads)
