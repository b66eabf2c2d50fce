add_subdirectory(format)
add_subdirectory(play)

diorama_library(ecstatica
    SOURCES check.cpp codes.cpp document.cpp export.cpp game.cpp
    USES ecstatica_play model_sample
    LIBRARIES nlohmann_json::nlohmann_json)
