add_executable(diorama
    arguments.cpp commands.cpp console.cpp explain_text.cpp info_text.cpp main.cpp
    bake_command.cpp batch_command.cpp build_command.cpp check_command.cpp convert_command.cpp)
target_compile_definitions(diorama PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")
target_link_libraries(diorama PRIVATE room_batch room_check room_demo CLI11::CLI11 nlohmann_json::nlohmann_json)
