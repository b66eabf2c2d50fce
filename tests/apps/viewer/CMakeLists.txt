diorama_tests(viewer THREADED
    SOURCES editor_test.cpp session_test.cpp
    LIBRARIES lib_viewer_state lib_demo test_playing)
add_dependencies(viewer_tests diorama)
target_compile_definitions(viewer_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama>")

if(DIORAMA_VIEWER)
    pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
    add_executable(drop drop.cpp)
    set_target_properties(drop PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(drop PRIVATE PkgConfig::x11)

    diorama_tests(window COMMAND SOURCES window_test.cpp wine_test.cpp
        LIBRARIES lib_demo test_models nlohmann_json::nlohmann_json)
    add_dependencies(window_tests diorama-view drop)
    target_compile_definitions(window_tests PRIVATE
        DIORAMA_DROP="$<TARGET_FILE:drop>" DIORAMA_WINE="${PROJECT_SOURCE_DIR}/scripts/wine")
endif()
