diorama_tests(cli
    SOURCES actor_test.cpp bake_test.cpp build_test.cpp building_test.cpp info_test.cpp map_test.cpp render_test.cpp trace_test.cpp usage_test.cpp
    LIBRARIES test_dungeon test_models nlohmann_json::nlohmann_json)
add_dependencies(cli_tests diorama)
target_compile_definitions(cli_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama>")
