diorama_tests(scene THREADED
    SOURCES absurd_values_test.cpp culling_test.cpp determinism_test.cpp heap.cpp memory_test.cpp
    LIBRARIES lib_scene test_dungeon test_playing)
if(DIORAMA_SANITIZE MATCHES "thread")
    # heap.cpp has an operator new of its own.
    target_link_options(scene_tests PRIVATE -fno-sanitize-link-c++-runtime)
endif()
