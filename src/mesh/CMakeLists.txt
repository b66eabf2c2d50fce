diorama_room(mesh
    SOURCES assimp.cpp formats.cpp gltf.cpp kinds.cpp looks.cpp lwo.cpp materials.cpp read.cpp
    ROOMS export model stage
    LIBRARIES ${CMAKE_DL_LIBS} nlohmann_json::nlohmann_json)

# Assimp is not linked: it is opened when the first mesh is read.
string(REGEX MATCH "^[0-9]+" assimp_major ${assimp_VERSION})
target_include_directories(room_mesh SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
set_source_files_properties(assimp.cpp PROPERTIES
    COMPILE_DEFINITIONS DIORAMA_ASSIMP="libassimp.so.${assimp_major}")
