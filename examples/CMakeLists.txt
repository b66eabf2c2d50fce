# A project of its own, which uses the installed library. Diorama's build includes it too.
cmake_minimum_required(VERSION 3.22)
project(diorama_examples LANGUAGES CXX)

if(NOT TARGET diorama::core)
    find_package(diorama REQUIRED)
endif()

add_executable(own_renderer own_renderer.cpp)
target_link_libraries(own_renderer PRIVATE diorama::core)

add_executable(own_entity own_entity.cpp)
target_link_libraries(own_entity PRIVATE diorama::core)

if(TARGET diorama::render)
    add_executable(thumbnail thumbnail.cpp)
    target_link_libraries(thumbnail PRIVATE diorama::render)
endif()
