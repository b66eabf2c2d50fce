add_subdirectory(format)
add_subdirectory(play)
if(DIORAMA_COMMAND)
    add_subdirectory(build)
    add_subdirectory(bake)
    add_subdirectory(edit)
endif()

diorama_library(wow
    SOURCES check.cpp describe.cpp formats.cpp
    USES model_sample wow_play
    LIBRARIES nlohmann_json::nlohmann_json)
