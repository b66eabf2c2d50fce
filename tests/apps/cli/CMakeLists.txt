diorama_tests(cli COMMAND
    SOURCES actor_test.cpp bake_test.cpp build_test.cpp building_test.cpp info_test.cpp map_test.cpp media_test.cpp
            options_test.cpp render_test.cpp trace_test.cpp usage_test.cpp
    LIBRARIES lib_api test_dungeon test_models nlohmann_json::nlohmann_json)

diorama_tests(cli_bulk COMMAND
    SOURCES batch_test.cpp batch_gallery_test.cpp batch_idle_test.cpp batch_rerun_test.cpp batch_safety_test.cpp
            batch_texture_test.cpp batch_viewer_test.cpp check_test.cpp warcraft_map_test.cpp windows_test.cpp
    LIBRARIES lib_warcraft_map_format test_models nlohmann_json::nlohmann_json ${STORM_LIBRARY} PkgConfig::zip)

diorama_tests(cli_game COMMAND
    SOURCES extract_test.cpp installation_test.cpp
    LIBRARIES test_models test_storage nlohmann_json::nlohmann_json ${STORM_LIBRARY} PkgConfig::zip)

add_subdirectory(machine)
