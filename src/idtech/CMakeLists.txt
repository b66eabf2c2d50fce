add_subdirectory(format)
add_subdirectory(script)
add_subdirectory(scenery)
add_subdirectory(spawn)

diorama_room(idtech
    SOURCES formats.cpp
    ROOMS idtech_scenery
    LIBRARIES room_mesh nlohmann_json::nlohmann_json)
