# The GLSL files become raw string literals, which gl/shaders.cpp includes.
set(embedded "")
foreach(name IN ITEMS ellipsoid_fragment ellipsoid_vertex finish layers light_volumes lights physical
                      resolve_fragment resolve_vertex surface_fragment surface_vertex)
    file(READ shaders/${name}.glsl text)
    string(APPEND embedded "constexpr const char* ${name} = R\"glsl(${text})glsl\";\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${name}.glsl)
endforeach()
file(CONFIGURE OUTPUT render/gl/glsl.inc CONTENT "@embedded@" @ONLY)

diorama_library(render_gl
    SOURCES gl/driver.cpp gl/ellipsoids.cpp gl/framebuffer.cpp gl/gl_renderer.cpp gl/host_state.cpp
            gl/light_images.cpp gl/light_volumes.cpp gl/mesh_pool.cpp gl/object.cpp gl/pipeline.cpp
            gl/programs.cpp gl/repeats.cpp gl/shaders.cpp gl/shadow_maps.cpp gl/uploads.cpp gl/vertex_streams.cpp
    USES frame
    LIBRARIES PkgConfig::epoxy)
target_include_directories(lib_render_gl PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# JavaScript in a macro names its arguments with dollars.
set_source_files_properties(offscreen/web/context.cpp PROPERTIES COMPILE_OPTIONS -Wno-dollar-in-identifier-extension)
diorama_library(render
    SOURCES offscreen/${DIORAMA_SYSTEM}/context.cpp offscreen/canvas.cpp offscreen/read_back.cpp
            offscreen/renderer.cpp
    USES platform render_gl
    LIBRARIES PkgConfig::epoxy)
