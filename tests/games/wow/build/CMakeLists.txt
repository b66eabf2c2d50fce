diorama_tests(wow_build THREADED
    SOURCES edits_test.cpp files_test.cpp merge_test.cpp reassemble_test.cpp revise_test.cpp
            rooms_test.cpp
    LIBRARIES test_playing test_dungeon lib_inspect lib_wow_bake lib_wow_build nlohmann_json::nlohmann_json)
