diorama_library(fuzz
    SOURCES exercise.cpp seeds.cpp storage.cpp surroundings.cpp targets.cpp
    USES core
    LIBRARIES lib_audio lib_batch lib_demo lib_ecstatica lib_model_gltf lib_model_import
              lib_warcraft_format
              lib_wow_bake lib_wow_build test_dungeon test_storage test_support nlohmann_json::nlohmann_json
              PkgConfig::archive PkgConfig::deflate PkgConfig::zip ${STORM_LIBRARY})
target_include_directories(lib_fuzz PUBLIC ${PROJECT_SOURCE_DIR})
set_source_files_properties(surroundings.cpp PROPERTIES
    COMPILE_DEFINITIONS DIORAMA_FUZZ_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

if(WIN32)
    return()
endif()

# Without libFuzzer there is no main, and the file is only compiled.
add_library(fuzz_main OBJECT main.cpp extremes.cpp)
target_link_libraries(fuzz_main PUBLIC lib_fuzz)
if(DIORAMA_FUZZ)
    add_executable(diorama-fuzz)
    target_link_libraries(diorama-fuzz PRIVATE fuzz_main)
    target_link_options(diorama-fuzz PRIVATE -fsanitize=fuzzer)
endif()
