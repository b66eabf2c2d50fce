if(WIN32)
    diorama_tests(stored SOURCES save_test.cpp LIBRARIES test_pins)
    return()
endif()

diorama_tests(stored COMMAND
    SOURCES batch_test.cpp building_test.cpp fant_test.cpp save_test.cpp script_test.cpp
    LIBRARIES test_pins nlohmann_json::nlohmann_json)

if(DIORAMA_VIEWER)
    target_sources(stored_tests PRIVATE viewer_test.cpp)
    add_dependencies(stored_tests diorama-view)
endif()
