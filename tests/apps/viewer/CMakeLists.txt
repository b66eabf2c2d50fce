diorama_tests(viewer THREADED
    SOURCES editor_test.cpp session_test.cpp
    LIBRARIES lib_viewer_state lib_demo test_playing)
add_dependencies(viewer_tests diorama)
target_compile_definitions(viewer_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama>")

if(DIORAMA_VIEWER)
    diorama_tests(window SOURCES window_test.cpp LIBRARIES lib_demo test_models nlohmann_json::nlohmann_json)
    add_dependencies(window_tests diorama diorama-view)
    target_compile_definitions(window_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama>")
endif()
