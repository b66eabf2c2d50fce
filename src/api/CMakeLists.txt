get_property(games GLOBAL PROPERTY diorama_games)
diorama_game_list(game_list ${games})
list(TRANSFORM games PREPEND lib_)

diorama_library(api
    SOURCES codes.cpp common.cpp describe.cpp files.cpp input.cpp installation.cpp offers.cpp picture.cpp
            stage.cpp texture_document.cpp ${game_list}
    USES scene
    LIBRARIES ${games} lib_media lib_model_import)
