diorama_tests(wow_rooms THREADED
    SOURCES culling_test.cpp instances_test.cpp streaming_test.cpp visibility_test.cpp
    LIBRARIES test_playing test_dungeon lib_wow_play)
