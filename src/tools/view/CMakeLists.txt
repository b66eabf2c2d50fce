diorama_room(view
    SOURCES command_line.cpp document.cpp editor.cpp edits.cpp navigator.cpp overlays.cpp parts.cpp pen.cpp
            picking.cpp player.cpp session.cpp session_view.cpp shelf.cpp watch.cpp workbench.cpp
    ROOMS check wow_build)
target_link_libraries(room_view PUBLIC nlohmann_json::nlohmann_json)
