add_library(test_support STATIC scratch.cpp system.cpp)
set_source_files_properties(system.cpp PROPERTIES
    COMPILE_DEFINITIONS DIORAMA_WINE_WRAPPER="${PROJECT_SOURCE_DIR}/tests/wine/diorama")
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC lib_core GTest::gmock GTest::gtest_main rapidcheck)

add_library(test_models STATIC models.cpp)
target_link_libraries(test_models PUBLIC test_support lib_api)

add_library(test_playing STATIC playing.cpp)
target_link_libraries(test_playing PUBLIC test_models diorama::render)

# Without GoogleTest, so that the benchmarks can link it.
add_library(test_dungeon STATIC dungeon.cpp)
target_include_directories(test_dungeon PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_dungeon PUBLIC lib_wow_format)
