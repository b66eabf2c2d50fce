diorama_tests(idtech_game
    SOURCES classes_test.cpp crowd_test.cpp derived_test.cpp difficulty_test.cpp host_test.cpp
            lighting_test.cpp links_test.cpp missions_test.cpp save_test.cpp spawn_test.cpp
            walker_test.cpp
    LIBRARIES lib_idtech_game test_dungeon test_playing diorama::render)
