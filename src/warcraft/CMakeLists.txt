add_subdirectory(format)
add_subdirectory(play)

diorama_room(warcraft
    SOURCES describe.cpp formats.cpp
    ROOMS warcraft_play
    LIBRARIES nlohmann_json::nlohmann_json)
