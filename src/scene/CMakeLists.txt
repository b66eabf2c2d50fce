diorama_library(scene
    SOURCES ground.cpp model_director.cpp scene.cpp scene_events.cpp scene_view.cpp stage.cpp stage_access.cpp
            stage_collision.cpp stage_scenes.cpp world.cpp
    USES asset)
diorama_hot_sources(scene.cpp scene_view.cpp)
