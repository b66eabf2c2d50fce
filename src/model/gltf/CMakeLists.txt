diorama_library(model_gltf
    SOURCES write.cpp
    USES image model
    LIBRARIES PkgConfig::tinygltf)
