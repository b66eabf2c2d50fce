diorama_room(stage
    SOURCES frame.cpp ground.cpp loader.cpp names.cpp scene.cpp scene_firing.cpp scene_view.cpp
            textures.cpp view_builder.cpp
    ROOMS core image vfs)
