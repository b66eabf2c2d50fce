add_subdirectory(format)
add_subdirectory(play)
if(DIORAMA_COMMAND)
    add_subdirectory(build)
    add_subdirectory(bake)
endif()

diorama_room(wow
    SOURCES check.cpp describe.cpp formats.cpp
    ROOMS export wow_play
    LIBRARIES nlohmann_json::nlohmann_json)
