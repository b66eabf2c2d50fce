get_property(games GLOBAL PROPERTY diorama_games)
diorama_game_list(game_list ${games})
list(TRANSFORM games PREPEND lib_)

diorama_library(api
    SOURCES codes.cpp common.cpp describe.cpp files.cpp input.cpp installation.cpp offers.cpp
            request_options.cpp stage.cpp texture_document.cpp ${game_list}
    USES scene
    LIBRARIES ${games})
if(NOT EMSCRIPTEN)
    target_sources(lib_api PRIVATE meshes.cpp picture.cpp)
    target_link_libraries(lib_api PRIVATE lib_media lib_model_import)
endif()
