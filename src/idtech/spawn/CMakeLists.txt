diorama_room(idtech_spawn
    SOURCES blueprint.cpp difficulty.cpp stock_defs.cpp
    ROOMS idtech_format)
