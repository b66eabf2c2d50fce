diorama_library(toy SOURCES game.cpp USES asset)
target_include_directories(lib_toy PUBLIC ${PROJECT_SOURCE_DIR}/tests)

# The command, unchanged but for its list of games. The linker takes this list before the library's.
get_property(games GLOBAL PROPERTY diorama_games)
diorama_game_list(game_list ${games} toy)
add_executable(diorama-with-toy ${PROJECT_SOURCE_DIR}/apps/cli/main.cpp ${game_list})
target_link_libraries(diorama-with-toy PRIVATE lib_cli lib_toy)
set_target_properties(diorama-with-toy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

diorama_tests(toy SOURCES toy_test.cpp LIBRARIES test_models nlohmann_json::nlohmann_json)
add_dependencies(toy_tests diorama-with-toy)
target_compile_definitions(toy_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama-with-toy>")
