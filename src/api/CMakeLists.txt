diorama_room(api
    SOURCES backstage.cpp files.cpp formats.cpp picture.cpp stage.cpp stage_collision.cpp stage_scenes.cpp
            texture_format.cpp
    ROOMS stage
    LIBRARIES room_ecstatica room_idtech room_mesh room_output room_warcraft room_wow nlohmann_json::nlohmann_json)

# What hosts link. Core needs no OpenGL; render adds pixels and sound.
add_library(diorama_core INTERFACE)
target_include_directories(diorama_core INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(diorama_core INTERFACE cxx_std_20)
target_link_libraries(diorama_core INTERFACE $<LINK_ONLY:room_level>)
add_library(diorama::core ALIAS diorama_core)

if(DIORAMA_RENDER)
    add_library(diorama_render INTERFACE)
    target_link_libraries(diorama_render
        INTERFACE diorama::core $<LINK_ONLY:room_render> $<LINK_ONLY:room_audio>)
    add_library(diorama::render ALIAS diorama_render)
endif()
