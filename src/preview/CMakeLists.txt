diorama_library(preview
    SOURCES coverage.cpp framing.cpp height_map.cpp navigator.cpp planning.cpp player.cpp preview.cpp timeline.cpp
    USES api audio output render)
if(NOT EMSCRIPTEN)
    target_sources(lib_preview PRIVATE floor_plan.cpp section.cpp idle.cpp render.cpp sound_track.cpp)
    target_link_libraries(lib_preview PUBLIC lib_media_wav PRIVATE Threads::Threads)
endif()
diorama_hot_sources(coverage.cpp framing.cpp)
