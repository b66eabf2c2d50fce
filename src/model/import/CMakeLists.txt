diorama_library(model_import
    SOURCES document.cpp kinds.cpp looks.cpp path_from.cpp pictures.cpp read.cpp surfaces.cpp
            fbx/read.cpp fbx/receive.cpp ${CMAKE_CURRENT_BINARY_DIR}/fbx_program.cpp
    USES model_sample model asset platform
    LIBRARIES nlohmann_json::nlohmann_json PkgConfig::draco PkgConfig::stb PkgConfig::tinygltf
              PkgConfig::tinyobjloader ${MESHOPTIMIZER_LIBRARY})
add_subdirectory(gltf)
add_subdirectory(idtech)
add_subdirectory(obj)

# On Linux the program that reads FBX travels inside the library, so a host has no other file to install.
set(reader "")
if(assimp_FOUND)
    add_subdirectory(fbx/reader)
    set(reader $<TARGET_FILE:fbx_reader>)
endif()
add_custom_command(OUTPUT fbx_program.cpp
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=${reader} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/fbx_program.cpp
            -P ${CMAKE_CURRENT_SOURCE_DIR}/fbx/embed.cmake
    DEPENDS fbx/embed.cmake fbx/program.cpp.in ${reader}
    VERBATIM)
