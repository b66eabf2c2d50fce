diorama_tests(effects
    SOURCES decal_test.cpp particles_test.cpp ribbon_test.cpp
    LIBRARIES test_playing)
