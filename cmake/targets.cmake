# What differs by system lies in folders of these names.
if(WIN32)
    set(DIORAMA_SYSTEM windows)
elseif(EMSCRIPTEN)
    set(DIORAMA_SYSTEM web)
else()
    set(DIORAMA_SYSTEM linux)
endif()

# diorama_library(NAME SOURCES file... [USES name...] [LIBRARIES library...])
#
# Makes the folder a static library, lib_NAME. USES are the other folders that it stands on, and
# LIBRARIES are third-party libraries that stay out of its headers.
function(diorama_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;LIBRARIES")
    list(TRANSFORM arg_USES PREPEND lib_)
    add_library(lib_${name} STATIC ${arg_SOURCES})
    target_link_libraries(lib_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
    if(WIN32)
        target_compile_options(lib_${name} PRIVATE "SHELL:-include core/windows/strict_paths.hpp")
    elseif(EMSCRIPTEN)
        diorama_optimise_for_web(${name})
    endif()
endfunction()

# diorama_back_end(NAME OPTION WITH file LIBRARIES library... WITHOUT file)
#
# Gives lib_NAME one of two files, by whether an optional library is used. The other is compiled
# with the tests, so that it stays sound and is linted.
function(diorama_back_end name option)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "WITH;WITHOUT" "LIBRARIES")
    if(NOT ${option})
        target_sources(lib_${name} PRIVATE ${arg_WITHOUT})
        return()
    endif()
    target_sources(lib_${name} PRIVATE ${arg_WITH})
    target_link_libraries(lib_${name} PRIVATE ${arg_LIBRARIES})
    if(DIORAMA_TESTS)
        add_library(plain_${name} OBJECT ${arg_WITHOUT})
        target_link_libraries(plain_${name} PUBLIC lib_${name})
    endif()
endfunction()

# diorama_game(NAME)
#
# Adds the folder NAME, which makes lib_NAME and declares diorama::NAME::game() in its game.hpp. It
# is left out when DIORAMA_GAMES is set and does not name it.
function(diorama_game name)
    if(DIORAMA_GAMES STREQUAL "all" OR name IN_LIST DIORAMA_GAMES)
        add_subdirectory(${name})
        set_property(GLOBAL APPEND PROPERTY diorama_games ${name})
    endif()
endfunction()

# diorama_game_list(VARIABLE NAME...)
#
# Writes the source of api::games() for these games, and sets VARIABLE to its path.
function(diorama_game_list variable)
    set(includes "")
    set(calls "")
    foreach(name IN LISTS ARGN)
        string(APPEND includes "#include \"games/${name}/game.hpp\"\n")
        string(APPEND calls "${name}::game(), ")
    endforeach()
    if(TARGET lib_model_import)
        string(APPEND calls "meshes(), ")
    endif()
    configure_file(${diorama_SOURCE_DIR}/src/api/games.cpp.in games.cpp @ONLY)
    set(${variable} ${CMAKE_CURRENT_BINARY_DIR}/games.cpp PARENT_SCOPE)
endfunction()

# diorama_tool(NAME)
#
# Makes lib_NAME a part of diorama::tools.
function(diorama_tool name)
    target_link_libraries(diorama_tools INTERFACE $<LINK_ONLY:lib_${name}>)
endfunction()

# diorama_tests(NAME [THREADED | COMMAND] [PREFIX text] SOURCES file... [LIBRARIES library...])
#
# Builds the files as one translation unit, so that GoogleTest is parsed once per folder. THREADED
# tests run our own threads, and scripts/test-release runs them under ThreadSanitizer. COMMAND tests
# drive the command through a shell, and scripts/test-windows has them drive diorama.exe.
function(diorama_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 tests "THREADED;COMMAND" "PREFIX" "SOURCES;LIBRARIES")
    add_executable(${name}_tests ${tests_SOURCES})
    set_target_properties(${name}_tests PROPERTIES
        UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_compile_options(${name}_tests PRIVATE -O0)
    target_link_libraries(${name}_tests PRIVATE test_support ${tests_LIBRARIES})
    set(label "")
    if(tests_THREADED)
        set(label LABELS threaded)
        add_dependencies(threaded_tests ${name}_tests)
    elseif(tests_COMMAND)
        set(label LABELS command)
        add_dependencies(command_tests ${name}_tests)
        add_dependencies(${name}_tests diorama)
        target_compile_definitions(${name}_tests PRIVATE DIORAMA_COMMAND="$<TARGET_FILE:diorama>")
    endif()
    if(WIN32)
        # Beside the helper programs, which Windows runs from files.
        set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
        # All in one process, since Wine is slow to start one.
        add_test(NAME ${name} COMMAND ${name}_tests)
        set_tests_properties(${name} PROPERTIES ENVIRONMENT
            "RC_PARAMS=seed=1;WINEPATH=${PROJECT_BINARY_DIR}/tests/wine")
        return()
    endif()
    list(TRANSFORM tests_PREFIX PREPEND "TEST_PREFIX;")
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 ${tests_PREFIX}
        PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" ${label})
endfunction()
