# CPack reads this when it packs. It asks dpkg which packages hold what a host must link.

function(append_owners list libraries)
    foreach(name IN LISTS libraries)
        execute_process(COMMAND dpkg-query --search "/usr/lib*/lib${name}.so"
            OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
        string(REGEX MATCH "^[^:]+" owner "${owner}")
        list(APPEND ${list} ${owner})
    endforeach()
    list(REMOVE_DUPLICATES ${list})
    list(JOIN ${list} ", " joined)
    set(${list} "${joined}" PARENT_SCOPE)
endfunction()

if(CPACK_GENERATOR STREQUAL "DEB")
    append_owners(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "${CPACK_DIORAMA_CORE_LIBRARIES}")
    append_owners(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS "${CPACK_DIORAMA_RENDER_LIBRARIES}")
endif()
