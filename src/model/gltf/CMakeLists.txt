diorama_library(model_gltf
    SOURCES materials.cpp write.cpp
    USES image model
    LIBRARIES PkgConfig::tinygltf)
