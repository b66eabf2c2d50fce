add_subdirectory(format)
add_subdirectory(play)
add_subdirectory(check)
add_subdirectory(exchange)
add_subdirectory(map)

diorama_library(warcraft
    SOURCES convert.cpp describe.cpp documents.cpp game.cpp installation.cpp
    USES warcraft_exchange warcraft_map)
