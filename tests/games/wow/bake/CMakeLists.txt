diorama_tests(wow_bake THREADED
    SOURCES light_test.cpp records_test.cpp side_files_test.cpp subdivision_test.cpp
    LIBRARIES test_dungeon test_playing lib_wow_bake)
