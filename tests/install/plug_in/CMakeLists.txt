# A host that links all of the library into a shared one, for scripts/test-install.
cmake_minimum_required(VERSION 3.22)
project(plug_in LANGUAGES CXX)

if(NOT TARGET diorama::tools)
    find_package(diorama REQUIRED COMPONENTS tools)
endif()

add_library(plug_in SHARED plug_in.cpp)
target_link_libraries(plug_in PRIVATE diorama::tools)

add_executable(plug_in_host main.cpp)
target_link_libraries(plug_in_host PRIVATE plug_in)
