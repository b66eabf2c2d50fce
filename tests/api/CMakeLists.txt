diorama_tests(api
    SOURCES camera_scenes_test.cpp instances_test.cpp jobs_test.cpp picture_test.cpp sources_test.cpp
    LIBRARIES diorama::tools test_playing ${STORM_LIBRARY} PkgConfig::zip)
