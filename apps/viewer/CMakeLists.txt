pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
pkg_check_modules(imgui IMPORTED_TARGET imgui)
pkg_check_modules(sdl2 IMPORTED_TARGET sdl2>=2.0.18)
# Debian ships Dear ImGui's back ends as source, among its documentation.
find_path(IMGUI_BACKENDS imgui_impl_opengl3.cpp PATHS /usr/share/doc/libimgui-dev/examples/backends)
if(NOT imgui_FOUND OR NOT sdl2_FOUND OR NOT IMGUI_BACKENDS)
    message(FATAL_ERROR "The viewer needs SDL2, Dear ImGui and the source of its back ends: run scripts/install, "
                        "set IMGUI_BACKENDS to their folder, or pass -DDIORAMA_VIEWER=OFF.")
endif()

add_library(imgui_backends STATIC ${IMGUI_BACKENDS}/imgui_impl_sdl.cpp ${IMGUI_BACKENDS}/imgui_impl_opengl3.cpp)
list(GET imgui_INCLUDE_DIRS 0 imgui_headers)
target_include_directories(imgui_backends SYSTEM PUBLIC ${imgui_headers}/backends)
target_compile_definitions(imgui_backends PRIVATE IMGUI_IMPL_OPENGL_LOADER_CUSTOM)
target_compile_options(imgui_backends PRIVATE -w -include epoxy/gl.h)
target_link_libraries(imgui_backends PUBLIC PkgConfig::epoxy PkgConfig::imgui PkgConfig::sdl2)

add_executable(diorama-view
    main.cpp ui/app.cpp ui/commands.cpp ui/dialogs.cpp ui/editor_panel.cpp ui/files_panel.cpp ui/glyphs.cpp
    ui/map_panel.cpp ui/model_panels.cpp ui/scene_panel.cpp ui/system_fonts.cpp ui/timeline_panel.cpp
    ui/viewport.cpp ui/widgets.cpp ui/window.cpp)
target_include_directories(diorama-view PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(diorama-view PRIVATE lib_cli lib_render lib_viewer_state imgui_backends diorama::render
    PkgConfig::fontconfig PkgConfig::stb)
