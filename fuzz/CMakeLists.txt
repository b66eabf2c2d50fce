diorama_room(fuzz
    SOURCES exercise.cpp seeds.cpp surroundings.cpp targets.cpp
    ROOMS core
    LIBRARIES room_audio room_batch room_demo room_ecstatica room_mesh room_warcraft_format
              room_wow_bake room_wow_build test_dungeon test_support nlohmann_json::nlohmann_json
              PkgConfig::zip ${STORM_LIBRARY})
target_include_directories(room_fuzz PUBLIC ${PROJECT_SOURCE_DIR})
set_source_files_properties(surroundings.cpp PROPERTIES
    COMPILE_DEFINITIONS DIORAMA_FUZZ_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

# Without libFuzzer there is no main, and the file is only compiled.
add_library(fuzz_main OBJECT main.cpp extremes.cpp)
target_link_libraries(fuzz_main PUBLIC room_fuzz)
if(DIORAMA_FUZZ)
    add_executable(diorama-fuzz)
    target_link_libraries(diorama-fuzz PRIVATE fuzz_main)
    target_link_options(diorama-fuzz PRIVATE -fsanitize=fuzzer)
endif()
