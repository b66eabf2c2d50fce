diorama_tests(stage
    SOURCES absurd_values_test.cpp determinism_test.cpp heap.cpp memory_test.cpp
    LIBRARIES test_playing)
