diorama_room(mesh
    SOURCES formats.cpp gltf.cpp kinds.cpp looks.cpp lwo.cpp path_from.cpp
    ROOMS export model stage
    LIBRARIES nlohmann_json::nlohmann_json)

if(NOT assimp_FOUND)
    target_sources(room_mesh PRIVATE no_assimp.cpp)
    return()
endif()

# Assimp is not linked: it is opened when the first mesh is read.
target_sources(room_mesh PRIVATE assimp.cpp materials.cpp read.cpp)
target_include_directories(room_mesh SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
set_source_files_properties(assimp.cpp PROPERTIES
    COMPILE_DEFINITIONS DIORAMA_ASSIMP="libassimp.so.${assimp_major}")

# Linked by nothing. It keeps the other branch compiled and linted.
add_library(no_assimp OBJECT no_assimp.cpp)
target_link_libraries(no_assimp PRIVATE room_stage nlohmann_json::nlohmann_json)
