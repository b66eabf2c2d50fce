diorama_library(ecstatica_play
    SOURCES action_player.cpp appearance.cpp catalogue.cpp events.cpp fant_asset.cpp fixed.cpp
            gather.cpp pose.cpp simulation.cpp simulation_draw.cpp thing.cpp
    USES ecstatica_format asset)
