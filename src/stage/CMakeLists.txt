diorama_room(stage
    SOURCES dependencies.cpp fit.cpp format.cpp frame.cpp ground.cpp loader.cpp meshes.cpp names.cpp scene.cpp scene_firing.cpp scene_view.cpp
            static_asset.cpp textures.cpp view_builder.cpp world.cpp
    ROOMS collision core image model vfs
    LIBRARIES nlohmann_json::nlohmann_json)
