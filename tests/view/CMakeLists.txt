diorama_tests(view THREADED
    SOURCES editor_test.cpp session_test.cpp
    LIBRARIES room_view room_demo test_playing)
add_dependencies(view_tests diorama)
target_compile_definitions(view_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama>")

if(DIORAMA_VIEWER)
    diorama_tests(window SOURCES window_test.cpp LIBRARIES room_demo test_models nlohmann_json::nlohmann_json)
    add_dependencies(window_tests diorama diorama-view)
    target_compile_definitions(window_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama>")
endif()
