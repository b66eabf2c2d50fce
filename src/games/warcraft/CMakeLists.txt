add_subdirectory(format)
add_subdirectory(play)
add_subdirectory(check)

diorama_library(warcraft
    SOURCES convert.cpp describe.cpp formats.cpp
    USES model_sample warcraft_check
    LIBRARIES nlohmann_json::nlohmann_json)
