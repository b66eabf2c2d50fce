diorama_room(ecstatica_play
    SOURCES appearance.cpp events.cpp fixed.cpp game.cpp library.cpp player.cpp pose.cpp thing.cpp
            theatre.cpp troupe.cpp troupe_draw.cpp
    ROOMS ecstatica_format stage)
