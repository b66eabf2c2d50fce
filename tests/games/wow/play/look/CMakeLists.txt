diorama_tests(wow_look
    SOURCES damage_test.cpp furniture_test.cpp model_test.cpp room_test.cpp wall_test.cpp
    LIBRARIES test_playing lib_wow_format)
