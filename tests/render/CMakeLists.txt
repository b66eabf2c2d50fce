diorama_tests(render
    SOURCES blend_test.cpp renderer_test.cpp shading_test.cpp
    LIBRARIES test_models diorama::render)
