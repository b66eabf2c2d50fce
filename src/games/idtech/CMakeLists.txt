add_subdirectory(format)
add_subdirectory(script)
add_subdirectory(scenery)
add_subdirectory(game)

diorama_library(idtech
    SOURCES check.cpp check_scripts.cpp codes.cpp documents.cpp game.cpp
    USES idtech_game idtech_scenery model_import model_sample)
