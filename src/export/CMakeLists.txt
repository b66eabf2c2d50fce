diorama_room(export
    SOURCES palette.cpp recorder.cpp shapes.cpp still.cpp
    ROOMS model stage)
