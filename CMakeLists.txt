cmake_minimum_required(VERSION 3.22)
project(diorama VERSION 0.1.0 DESCRIPTION "Plays classic game assets without the game" LANGUAGES CXX)

option(DIORAMA_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_VIEWER "Build diorama-view, which needs SDL2 and Dear ImGui" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_WERROR "Treat compiler warnings as errors" OFF)
option(DIORAMA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/rooms.cmake)

add_subdirectory(src)
add_subdirectory(demo)
add_subdirectory(apps/cli)
if(DIORAMA_VIEWER)
    add_subdirectory(apps/viewer)
endif()

if(DIORAMA_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
