add_subdirectory(format)
add_subdirectory(script)
add_subdirectory(scenery)
add_subdirectory(game)

diorama_library(idtech
    SOURCES check.cpp formats.cpp
    USES model_sample idtech_scenery idtech_game
    LIBRARIES lib_model_import nlohmann_json::nlohmann_json)
