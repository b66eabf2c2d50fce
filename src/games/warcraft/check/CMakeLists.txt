diorama_library(warcraft_check
    SOURCES codes.cpp geosets.cpp nodes.cpp playing.cpp repair.cpp surfaces.cpp tracks.cpp uses.cpp
    USES warcraft_play)
