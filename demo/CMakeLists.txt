# The text files become raw string literals, which sources.cpp includes.
set(embedded "")
foreach(name IN ITEMS
        README.md portal.mdl mine.mdl walker.mdl pip.json Effects/Blast.mdl Effects/Shard.mdl
        keep.mtl keep.project.json maps/scene.map maps/scene.script def/demo.def materials/demo.mtr
        Splats/SpawnData.txt Splats/SplatData.txt Splats/UberSplatData.txt
        UI/SoundInfo/AnimLookups.txt UI/SoundInfo/AnimSounds.txt)
    file(READ text/${name} text)
    string(APPEND embedded "Text{\"${name}\", R\"text(${text})text\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS text/${name})
endforeach()
file(CONFIGURE OUTPUT embedded.inc CONTENT "@embedded@" @ONLY)

diorama_library(demo
    SOURCES demo.cpp keep.cpp mesh.cpp noise.cpp portal_shapes.cpp small_shapes.cpp sounds.cpp sources.cpp
            textures_effects.cpp textures_surfaces.cpp vale.cpp walk.cpp
    USES inspect wow_bake)
target_include_directories(lib_demo PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
