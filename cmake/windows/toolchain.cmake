# Cross-compiles for 64-bit Windows with MinGW, against what scripts/windows-libraries has built.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

# Only the "posix" compilers have std::thread.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
cmake_path(SET CMAKE_CROSSCOMPILING_EMULATOR NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../scripts/wine)

if("$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(DIORAMA_WINDOWS_PREFIX $ENV{HOME}/.cache/diorama/windows/prefix)
else()
    set(DIORAMA_WINDOWS_PREFIX $ENV{XDG_CACHE_HOME}/diorama/windows/prefix)
endif()

# Nothing may be found among this machine's own libraries.
set(CMAKE_FIND_ROOT_PATH ${DIORAMA_WINDOWS_PREFIX} /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${DIORAMA_WINDOWS_PREFIX}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${DIORAMA_WINDOWS_PREFIX}/include)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${DIORAMA_WINDOWS_PREFIX}/include)

set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -L${DIORAMA_WINDOWS_PREFIX}/lib")
