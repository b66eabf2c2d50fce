find_package(benchmark REQUIRED)

add_executable(diorama-bench
    bake_bench.cpp building_bench.cpp figure.cpp files_bench.cpp lights_bench.cpp map_bench.cpp spawn_bench.cpp
    storage_bench.cpp warcraft_bench.cpp)
target_link_libraries(diorama-bench
    PRIVATE diorama::render lib_demo lib_idtech_game lib_image lib_warcraft_format lib_wow_bake embree
            test_dungeon test_storage test_support nlohmann_json::nlohmann_json benchmark::benchmark_main)
add_dependencies(diorama-bench diorama)
set_source_files_properties(storage_bench.cpp PROPERTIES COMPILE_DEFINITIONS DIORAMA_COMMAND="$<TARGET_FILE:diorama>")
# Google Benchmark's macros use __COUNTER__.
target_compile_options(diorama-bench PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)
