add_subdirectory(batch)

# The viewer takes the same options.
diorama_library(cli
    SOURCES arguments.cpp commands.cpp common_options.cpp console.cpp definitions.cpp explain_text.cpp info_text.cpp
            bake_command.cpp batch_command.cpp build_command.cpp check_command.cpp convert_command.cpp
            check_baseline.cpp check_text.cpp extract_command.cpp shrink_command.cpp
    USES batch demo idtech_explain
    LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(diorama main.cpp)
target_link_libraries(diorama PRIVATE lib_cli)
diorama_windows_program(diorama "Diorama's command")

# The manual page and the completion are made from the command's own definitions.
add_executable(diorama-reference completion.cpp manual_page.cpp reference_main.cpp)
target_link_libraries(diorama-reference PRIVATE lib_cli)
set_target_properties(diorama-reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(reference ${PROJECT_BINARY_DIR}/share/diorama.1 ${PROJECT_BINARY_DIR}/share/diorama.bash)
add_custom_command(OUTPUT ${reference} COMMAND diorama-reference ${reference} DEPENDS diorama-reference VERBATIM)
add_custom_target(reference ALL DEPENDS ${reference})
