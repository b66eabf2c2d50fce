diorama_tests(api SOURCES camera_scenes_test.cpp instances_test.cpp picture_test.cpp LIBRARIES test_playing)
