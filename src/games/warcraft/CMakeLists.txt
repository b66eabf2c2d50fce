add_subdirectory(format)
add_subdirectory(play)
add_subdirectory(check)

diorama_library(warcraft
    SOURCES convert.cpp describe.cpp documents.cpp game.cpp installation.cpp
    USES model_sample warcraft_check)
