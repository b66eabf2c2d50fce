diorama_tests(cli
    SOURCES actor_test.cpp bake_test.cpp build_test.cpp building_test.cpp info_test.cpp map_test.cpp media_test.cpp
            options_test.cpp render_test.cpp trace_test.cpp usage_test.cpp
    LIBRARIES lib_request_options test_dungeon test_models nlohmann_json::nlohmann_json)
add_dependencies(cli_tests diorama)
target_compile_definitions(cli_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama>")

diorama_tests(cli_bulk
    SOURCES batch_test.cpp batch_rerun_test.cpp batch_safety_test.cpp check_test.cpp
    LIBRARIES test_models nlohmann_json::nlohmann_json ${STORM_LIBRARY} PkgConfig::zip)
add_dependencies(cli_bulk_tests diorama)
target_compile_definitions(cli_bulk_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama>")

diorama_tests(cli_game
    SOURCES extract_test.cpp installation_test.cpp
    LIBRARIES test_models test_storage nlohmann_json::nlohmann_json ${STORM_LIBRARY} PkgConfig::zip)
add_dependencies(cli_game_tests diorama)
target_compile_definitions(cli_game_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama>")

add_subdirectory(machine)
