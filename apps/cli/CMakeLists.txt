# The viewer takes the same options.
diorama_room(cli
    SOURCES arguments.cpp commands.cpp console.cpp explain_text.cpp info_text.cpp
            bake_command.cpp batch_command.cpp build_command.cpp check_command.cpp convert_command.cpp
    ROOMS batch check demo
    LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(room_cli PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")

add_executable(diorama main.cpp)
target_link_libraries(diorama PRIVATE room_cli)
