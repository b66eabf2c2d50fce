add_subdirectory(format)
add_subdirectory(script)
add_subdirectory(scenery)
add_subdirectory(spawn)

diorama_room(idtech
    SOURCES check.cpp formats.cpp
    ROOMS export idtech_scenery idtech_spawn
    LIBRARIES room_mesh nlohmann_json::nlohmann_json)
