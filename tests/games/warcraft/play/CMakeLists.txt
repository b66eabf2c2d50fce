diorama_tests(warcraft_play
    SOURCES children_test.cpp composition_test.cpp event_clock_test.cpp event_tables_test.cpp
            fixtures_test.cpp packed_clip_test.cpp skeleton_test.cpp stand_ins_test.cpp surfaces_test.cpp
            tracks_test.cpp
    LIBRARIES PkgConfig::highway test_playing lib_audio)
