diorama_library(viewer_state
    SOURCES asset_browser.cpp command_line.cpp debug_draw.cpp editor_things.cpp editor_tools.cpp
            handles.cpp live_furniture.cpp open_file.cpp overlays.cpp parts.cpp picking.cpp session.cpp
            session_view.cpp
    USES inspect wow_edit)
target_link_libraries(lib_viewer_state PUBLIC nlohmann_json::nlohmann_json)
target_include_directories(lib_viewer_state PUBLIC ${PROJECT_SOURCE_DIR}/apps)
