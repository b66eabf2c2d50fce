# Two ES modules over the C API, for apps/web. The linker drops all that a module's exports never reach.
set(folder ${PROJECT_BINARY_DIR}/wasm)

# diorama_web_module(NAME LEFT_OUT...), where LEFT_OUT are functions of diorama.h without their prefix.
function(diorama_web_module name)
    set(left_out render render_image image_free ${ARGN})
    list(TRANSFORM left_out PREPEND diorama_)
    set(exports ${functions} diorama_web_add_code_pages malloc free)
    list(REMOVE_ITEM exports ${left_out})
    list(TRANSFORM exports PREPEND _)
    list(JOIN exports , exports)
    add_executable(diorama-${name} code_pages.cpp)
    set_target_properties(diorama-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
    target_link_libraries(diorama-${name} PRIVATE lib_c_api PkgConfig::icu)
    target_link_options(diorama-${name} PRIVATE
        --no-entry -sFORCE_FILESYSTEM -sEXPORT_ES6 -sMODULARIZE -sENVIRONMENT=worker,node -sEXPORTED_FUNCTIONS=${exports}
        -sEXPORTED_RUNTIME_METHODS=FS,GL,HEAP32,HEAPF32,HEAPF64,HEAPU32,HEAPU8,UTF8ToString,stringToNewUTF8
        -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile,print,printErr,wasmBinary
        -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0 -sDYNAMIC_EXECUTION=0
        -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=16MB
        # With the stack below all data, its overflow is a trap and corrupts nothing.
        -sSTACK_SIZE=2MB -Wl,--stack-first -Wno-version-check)
endfunction()

diorama_web_module(player check convert describe)
target_sources(diorama-player PRIVATE left_out.cpp)
diorama_web_module(tools)

file(COPY ${DIORAMA_WEB_PREFIX}/share/code-pages.dat ${DIORAMA_WEB_PREFIX}/share/notices DESTINATION ${folder})
