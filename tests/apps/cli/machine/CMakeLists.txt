diorama_tests(cli_machine COMMAND
    SOURCES mishap_test.cpp overwrite_test.cpp names_test.cpp reference_test.cpp
    LIBRARIES test_models nlohmann_json::nlohmann_json)
add_dependencies(cli_machine_tests reference)
target_compile_definitions(cli_machine_tests PRIVATE
    DIORAMA_ROOT="${PROJECT_SOURCE_DIR}" DIORAMA_SHARE="${PROJECT_BINARY_DIR}/share")

add_library(killer MODULE killer.cpp)
set_target_properties(killer PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "") # No sanitizers.
add_dependencies(cli_machine_tests killer)
target_compile_definitions(cli_machine_tests PRIVATE DIORAMA_KILLER="$<TARGET_FILE:killer>")
