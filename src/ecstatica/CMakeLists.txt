add_subdirectory(format)
add_subdirectory(play)

diorama_room(ecstatica
    SOURCES check.cpp export.cpp formats.cpp
    ROOMS ecstatica_play export
    LIBRARIES nlohmann_json::nlohmann_json)
