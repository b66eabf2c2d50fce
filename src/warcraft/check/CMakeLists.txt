diorama_room(warcraft_check
    SOURCES geosets.cpp nodes.cpp playing.cpp repair.cpp surfaces.cpp tracks.cpp uses.cpp
    ROOMS warcraft_play)
