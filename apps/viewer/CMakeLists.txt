pkg_check_modules(imgui IMPORTED_TARGET imgui)
pkg_check_modules(sdl2 IMPORTED_TARGET sdl2>=2.0.18)
# Debian ships Dear ImGui's back ends as source, among its documentation.
find_path(IMGUI_BACKENDS imgui_impl_opengl3.cpp
    PATHS /usr/share/doc/libimgui-dev/examples/backends PATH_SUFFIXES imgui/backends)
if(NOT imgui_FOUND OR NOT sdl2_FOUND OR NOT IMGUI_BACKENDS)
    message(FATAL_ERROR "The viewer needs SDL2, Dear ImGui and the source of its back ends: run scripts/install, "
                        "set IMGUI_BACKENDS to their folder, or pass -DDIORAMA_VIEWER=OFF.")
endif()

set(sdl_back_end ${IMGUI_BACKENDS}/imgui_impl_sdl2.cpp)
if(NOT EXISTS ${sdl_back_end})
    set(sdl_back_end ${IMGUI_BACKENDS}/imgui_impl_sdl.cpp) # Its name before version 1.89.3.
endif()
add_library(imgui_backends STATIC ${sdl_back_end} ${IMGUI_BACKENDS}/imgui_impl_opengl3.cpp)
list(GET imgui_INCLUDE_DIRS 0 imgui_headers)
target_include_directories(imgui_backends SYSTEM PUBLIC ${imgui_headers}/backends)
target_compile_definitions(imgui_backends PRIVATE IMGUI_IMPL_OPENGL_LOADER_CUSTOM PUBLIC SDL_MAIN_HANDLED)
target_compile_options(imgui_backends PRIVATE -w -include epoxy/gl.h)
target_link_libraries(imgui_backends PUBLIC PkgConfig::epoxy PkgConfig::imgui PkgConfig::sdl2)

set(system_sources display.cpp file_dialog.cpp folders.cpp font_catalog.cpp last_words.cpp)
list(TRANSFORM system_sources PREPEND system/${DIORAMA_SYSTEM}/)
add_executable(diorama-view WIN32
    main.cpp ui/app.cpp ui/commands.cpp ui/dialogs.cpp ui/editor_panel.cpp ui/editor_things_panel.cpp
    ui/files_panel.cpp ui/glyphs.cpp ui/map_panel.cpp ui/model_panels.cpp ui/scene_panel.cpp ui/speaker.cpp
    ui/system_fonts.cpp ui/timeline_panel.cpp ui/viewport.cpp ui/widgets.cpp ui/window.cpp ${system_sources})
target_include_directories(diorama-view PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(diorama-view PRIVATE lib_cli lib_render lib_viewer_state imgui_backends diorama::render
    PkgConfig::stb)
diorama_windows_program(diorama-view "Diorama")

if(WIN32)
    target_link_libraries(diorama-view PRIVATE dwrite ole32 shell32 uuid)
else()
    pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
    target_link_libraries(diorama-view PRIVATE PkgConfig::fontconfig)

    # The icon becomes a list of bytes, which display.cpp includes.
    file(READ icon/icon.png icon HEX)
    string(REGEX REPLACE ".." "0x\\0," icon ${icon})
    file(CONFIGURE OUTPUT icon.inc CONTENT "@icon@" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS icon/icon.png)
    set_property(SOURCE system/linux/display.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
endif()
