diorama_tests(image
    SOURCES blp_test.cpp damage_test.cpp dds_test.cpp image_test.cpp levels_test.cpp tga_test.cpp
    LIBRARIES lib_image PkgConfig::turbojpeg)
