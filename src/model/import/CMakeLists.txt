diorama_library(model_import
    SOURCES document.cpp gltf.cpp kinds.cpp looks.cpp path_from.cpp read.cpp
    USES model_sample model asset
    LIBRARIES nlohmann_json::nlohmann_json)
add_subdirectory(idtech)

if(NOT assimp_FOUND)
    target_sources(lib_model_import PRIVATE no_assimp.cpp)
    return()
endif()

# Assimp is not linked: it is opened when the first mesh is read.
target_sources(lib_model_import PRIVATE assimp.cpp assimp_scene.cpp materials.cpp)
target_include_directories(lib_model_import SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
set_source_files_properties(assimp.cpp PROPERTIES
    COMPILE_DEFINITIONS DIORAMA_ASSIMP="libassimp.so.${assimp_major}")

# Linked by nothing. It keeps the other branch compiled and linted.
add_library(no_assimp OBJECT no_assimp.cpp)
target_link_libraries(no_assimp PRIVATE lib_asset nlohmann_json::nlohmann_json)
