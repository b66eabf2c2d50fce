diorama_tests(effects
    SOURCES decal_test.cpp sprites_test.cpp particles_test.cpp ribbon_test.cpp
    LIBRARIES PkgConfig::highway test_playing)
