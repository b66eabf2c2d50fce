diorama_library(api
    SOURCES files.cpp formats.cpp input.cpp picture.cpp stage.cpp texture_format.cpp
    USES scene
    LIBRARIES lib_ecstatica lib_idtech lib_model_import lib_media lib_warcraft lib_wow nlohmann_json::nlohmann_json)

# What hosts link. Core needs no OpenGL; render adds pixels and sound.
add_library(diorama_core INTERFACE)
target_include_directories(diorama_core INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(diorama_core INTERFACE cxx_std_20)
target_link_libraries(diorama_core INTERFACE $<LINK_ONLY:lib_api>)
add_library(diorama::core ALIAS diorama_core)

if(DIORAMA_RENDER)
    add_library(diorama_render INTERFACE)
    target_link_libraries(diorama_render
        INTERFACE diorama::core $<LINK_ONLY:lib_render> $<LINK_ONLY:lib_audio>)
    add_library(diorama::render ALIAS diorama_render)
endif()
