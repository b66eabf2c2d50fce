add_subdirectory(format)
add_subdirectory(play)
add_subdirectory(check)

diorama_room(warcraft
    SOURCES convert.cpp describe.cpp formats.cpp
    ROOMS export warcraft_check
    LIBRARIES nlohmann_json::nlohmann_json)
