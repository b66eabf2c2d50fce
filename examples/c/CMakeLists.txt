# A project of its own, in C, which uses the installed library. Without CMake:
#
#     cc thumbnail.c -o thumbnail $(pkg-config --cflags --libs diorama)
#     cc sprite_sheet.c -o sprite_sheet $(pkg-config --cflags --libs diorama egl glesv2)
cmake_minimum_required(VERSION 3.22)
project(diorama_c_examples LANGUAGES C)

find_package(diorama REQUIRED COMPONENTS c)

add_executable(thumbnail thumbnail.c)
target_link_libraries(thumbnail PRIVATE diorama::c)

find_package(PkgConfig)
if(PkgConfig_FOUND)
    pkg_check_modules(gles IMPORTED_TARGET egl glesv2)
endif()
if(gles_FOUND)
    add_executable(sprite_sheet sprite_sheet.c)
    target_link_libraries(sprite_sheet PRIVATE diorama::c PkgConfig::gles)
endif()
