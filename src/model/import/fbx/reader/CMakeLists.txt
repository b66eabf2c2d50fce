# It alone links Assimp. It takes only headers from the library, and has no sanitizer, which would
# not fit within its limit on memory.
add_executable(fbx_reader main.cpp materials.cpp scene.cpp)
set_target_properties(fbx_reader PROPERTIES OUTPUT_NAME diorama-fbx)
if(WIN32)
    target_sources(fbx_reader PRIVATE windows/binary_streams.cpp)
else()
    set_target_properties(fbx_reader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
target_include_directories(fbx_reader PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(fbx_reader SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
target_compile_options(fbx_reader PRIVATE -fno-sanitize=all)
target_link_options(fbx_reader PRIVATE -fno-sanitize=all -s)
target_link_libraries(fbx_reader PRIVATE glm::glm ${assimp_LINK_LIBRARIES})
