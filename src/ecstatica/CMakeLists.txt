add_subdirectory(format)
add_subdirectory(play)

diorama_room(ecstatica
    SOURCES formats.cpp
    ROOMS ecstatica_play
    LIBRARIES nlohmann_json::nlohmann_json)
