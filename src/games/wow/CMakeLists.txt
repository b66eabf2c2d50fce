add_subdirectory(format)
add_subdirectory(play)
diorama_library(wow
    SOURCES check.cpp codes.cpp describe.cpp documents.cpp export.cpp export_doodad.cpp
           export_walls.cpp game.cpp
            installation.cpp
    USES model_sample wow_play)

if(DIORAMA_TOOLS AND TARGET lib_model_import)
    add_subdirectory(build)
    diorama_tool(wow_build)
endif()
if(DIORAMA_TOOLS AND DIORAMA_EMBREE)
    add_subdirectory(bake)
    diorama_tool(wow_bake)
endif()
if(DIORAMA_COMMAND)
    add_subdirectory(edit)
endif()
