diorama_library(animation SOURCES hierarchy.cpp kernels.cpp packed_clip.cpp track.cpp
    USES core
    LIBRARIES PkgConfig::highway)
