# diorama_library(NAME SOURCES file... [USES name...] [LIBRARIES library...])
#
# Makes the folder a static library, lib_NAME. USES are the other folders that it stands on, and
# LIBRARIES are third-party libraries that stay out of its headers.
function(diorama_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LIBRARIES")
    list(TRANSFORM arg_USES PREPEND lib_)
    add_library(lib_${name} STATIC ${arg_SOURCES})
    target_link_libraries(lib_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
endfunction()

# diorama_tests(NAME [THREADED] SOURCES file... [LIBRARIES library...])
#
# Builds the files as one translation unit, so that GoogleTest is parsed once per folder. THREADED
# tests run our own threads, and scripts/test-release runs them under ThreadSanitizer.
function(diorama_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 tests "THREADED" "" "SOURCES;LIBRARIES")
    add_executable(${name}_tests ${tests_SOURCES})
    set_target_properties(${name}_tests PROPERTIES
        UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_compile_options(${name}_tests PRIVATE -O0)
    target_link_libraries(${name}_tests PRIVATE test_support ${tests_LIBRARIES})
    set(label "")
    if(tests_THREADED)
        set(label LABELS threaded)
        add_dependencies(threaded_tests ${name}_tests)
    endif()
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" ${label})
endfunction()
