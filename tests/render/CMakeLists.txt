diorama_tests(render THREADED
    SOURCES crowd_test.cpp blend_test.cpp renderer_test.cpp shading_test.cpp
    LIBRARIES test_playing)
