# Compiles to WebAssembly with Emscripten, against what scripts/web-libraries has built. It needs
# the environment that emscripten.sh sets.

if("$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(DIORAMA_WEB_PREFIX $ENV{HOME}/.cache/diorama/web/prefix)
else()
    set(DIORAMA_WEB_PREFIX $ENV{XDG_CACHE_HOME}/diorama/web/prefix)
endif()

find_program(emcc emcc REQUIRED)
file(REAL_PATH ${emcc} emscripten)
cmake_path(GET emscripten PARENT_PATH emscripten)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

list(APPEND CMAKE_FIND_ROOT_PATH ${DIORAMA_WEB_PREFIX})
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${DIORAMA_WEB_PREFIX}/include)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${DIORAMA_WEB_PREFIX}/include)
set(CMAKE_EXE_LINKER_FLAGS_INIT -L${DIORAMA_WEB_PREFIX}/lib)
