diorama_room(tools
    SOURCES bake.cpp build.cpp building_files.cpp convert.cpp describe.cpp director.cpp explain.cpp
            floor_plan.cpp framing.cpp height_map.cpp input.cpp render.cpp show.cpp skipped.cpp
            sound_track.cpp survey.cpp trace.cpp walk.cpp
    ROOMS level audio output
    LIBRARIES room_ecstatica room_mesh room_output_gltf room_output_wav
              room_wow room_wow_build room_wow_bake diorama::render nlohmann_json::nlohmann_json Threads::Threads)

add_subdirectory(batch)
add_subdirectory(check)
add_subdirectory(view)
