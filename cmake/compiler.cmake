# Language level, warnings, sanitizers and the compiler cache.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Designated initializers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
                    -Wno-missing-field-initializers -fno-math-errno)

if(EMSCRIPTEN)
    include(cmake/web/compiler.cmake)
else()
    # So that a host can link the library into a plug-in or a Python module.
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    add_compile_options(-fno-semantic-interposition)
    add_link_options(-Wl,--as-needed)
endif()

if(WIN32)
    add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN)
    # GCC does not align the stack for AVX there (GCC bug 54412), so no move may count on it.
    add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
    # Every thread gets the 8 MB of stack that it has on Linux.
    add_link_options(-Wl,--stack,8388608 -Wl,--no-insert-timestamp)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these inside std::string and std::variant (GCC bugs 105329 and 80635).
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # It finds a deprecated call inside libstdc++ 12's own stable_sort.
    add_compile_options(-Wno-deprecated-declarations)
endif()

# For the files that run for each instance in each frame. At -O2 GCC leaves GLM's products out of
# line, and it copies an Item with `rep movs`, which is slower than the C library.
function(diorama_hot_sources)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT DIORAMA_SANITIZE)
        set(options $<$<CONFIG:Release>:-O3>)
        if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
            list(APPEND options -mstringop-strategy=libcall)
        endif()
        set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS "${options}")
    endif()
endfunction()

if(DIORAMA_WERROR)
    add_compile_options(-Werror)
endif()

if(DIORAMA_SANITIZE)
    set(sanitizers -fsanitize=${DIORAMA_SANITIZE} -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -Og -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
    add_link_options(${sanitizers})
endif()

if(DIORAMA_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# With a base folder, every checkout shares one cache.
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()
