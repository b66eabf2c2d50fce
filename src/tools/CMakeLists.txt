diorama_room(tools
    SOURCES describe.cpp director.cpp framing.cpp height_map.cpp input.cpp render.cpp show.cpp
            sound_track.cpp survey.cpp trace.cpp
    ROOMS api audio output
    LIBRARIES diorama::render nlohmann_json::nlohmann_json Threads::Threads)
