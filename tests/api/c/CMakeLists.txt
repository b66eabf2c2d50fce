diorama_tests(c_api
    SOURCES jobs_test.cpp player_test.cpp
    LIBRARIES lib_c_api test_playing nlohmann_json::nlohmann_json)
