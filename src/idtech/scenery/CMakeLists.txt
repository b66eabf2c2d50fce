diorama_room(idtech_scenery
    SOURCES lights.cpp materials.cpp primitives.cpp scenery.cpp
    ROOMS idtech_format stage
    LIBRARIES room_mesh)
