diorama_tests(wow_look
    SOURCES bones_test.cpp damage_test.cpp furniture_test.cpp model_test.cpp outfit_test.cpp
            room_test.cpp storage_test.cpp wall_test.cpp
    LIBRARIES test_playing test_storage lib_wow_format)
