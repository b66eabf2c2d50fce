add_subdirectory(format)
add_subdirectory(script)
add_subdirectory(scenery)

diorama_room(idtech
    SOURCES formats.cpp
    ROOMS idtech_scenery
    LIBRARIES nlohmann_json::nlohmann_json)
