# A visitor waits for every byte, so the code is optimised for size: less harshly in the folders that
# each frame or each texel runs through.
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
set(fast_folders animation collision effects frame image preview scene warcraft_play)

add_compile_options(-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -Wshorten-64-to-32)
# The linker then drops each virtual function that a module never calls, such as a document's repair.
# It must see every call, so recipes.sh gives the libraries with C++ classes the same options.
add_compile_options(-flto -fvisibility=hidden -fwhole-program-vtables -fvirtual-function-elimination)
add_link_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm)

# Most of the time would go to the same headers. The first folder precompiles them.
function(diorama_optimise_for_web name)
    if(name IN_LIST fast_folders)
        target_compile_options(lib_${name} PRIVATE -Os)
    endif()
    get_property(first GLOBAL PROPERTY diorama_first_folder)
    if(first)
        target_precompile_headers(lib_${name} REUSE_FROM ${first})
        return()
    endif()
    set_property(GLOBAL PROPERTY diorama_first_folder lib_${name})
    target_precompile_headers(lib_${name} PRIVATE
        <algorithm> <chrono> <deque> <filesystem> <functional> <map> <memory> <mutex> <set> <span> <string>
        <unordered_map> <variant> <vector> <fmt/format.h> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
    target_compile_options(lib_${name} PRIVATE -fpch-instantiate-templates)
endfunction()
