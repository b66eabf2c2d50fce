add_library(test_pins STATIC describe.cpp describe_save.cpp pin.cpp)
target_link_libraries(test_pins PUBLIC test_support diorama::render PRIVATE PkgConfig::stb)
target_compile_definitions(test_pins PUBLIC DIORAMA_TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")

diorama_tests(pinned THREADED SOURCES pin_test.cpp scenes_test.cpp sound_test.cpp LIBRARIES test_pins)
