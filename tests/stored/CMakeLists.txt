diorama_tests(stored
    SOURCES batch_test.cpp building_test.cpp fant_test.cpp save_test.cpp
    LIBRARIES test_pins nlohmann_json::nlohmann_json)
add_dependencies(stored_tests diorama)
target_compile_definitions(stored_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama>")

if(DIORAMA_VIEWER)
    target_sources(stored_tests PRIVATE viewer_test.cpp)
    add_dependencies(stored_tests diorama-view)
endif()
