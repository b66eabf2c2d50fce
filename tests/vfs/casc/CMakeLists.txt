# Without GoogleTest, so that the benchmarks and the fuzzer can link it.
add_library(test_storage STATIC storage_writer.cpp)
target_include_directories(test_storage PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_storage PUBLIC lib_vfs PRIVATE PkgConfig::deflate)

diorama_tests(casc THREADED SOURCES decoders_test.cpp warcraft_test.cpp wow_test.cpp LIBRARIES lib_api test_storage)
