diorama_library(model_gltf
    SOURCES materials.cpp write.cpp
    USES image model
    LIBRARIES PkgConfig::tinygltf)
if(NOT TARGET lib_model_import)
    target_sources(lib_model_gltf PRIVATE ../import/gltf/tinygltf.cpp)
    target_link_libraries(lib_model_gltf PRIVATE PkgConfig::stb)
endif()
