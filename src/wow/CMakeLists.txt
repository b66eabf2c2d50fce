add_subdirectory(format)
add_subdirectory(build)
add_subdirectory(play)
add_subdirectory(bake)

diorama_room(wow
    SOURCES check.cpp describe.cpp formats.cpp
    ROOMS export wow_play
    LIBRARIES nlohmann_json::nlohmann_json)
