diorama_library(effects SOURCES atlas.cpp decal.cpp particles.cpp ribbon.cpp sprites.cpp
    USES asset
    LIBRARIES PkgConfig::highway)
