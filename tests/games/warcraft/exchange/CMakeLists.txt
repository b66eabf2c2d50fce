diorama_tests(warcraft_exchange
    SOURCES edits_test.cpp import_test.cpp round_trip_test.cpp textures_test.cpp
    LIBRARIES lib_inspect lib_model_import lib_warcraft_format test_playing nlohmann_json::nlohmann_json)
