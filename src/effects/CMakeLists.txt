diorama_room(effects SOURCES atlas.cpp decal.cpp particles.cpp ribbon.cpp sprites.cpp
    ROOMS stage
    LIBRARIES PkgConfig::highway)
