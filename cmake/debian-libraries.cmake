# CPack reads this when it packs. It asks dpkg which packages hold what a host must link.

function(append_owners list libraries)
    foreach(file IN LISTS libraries)
        # A host links by the name without a version, which the -dev package holds.
        string(REGEX REPLACE "\\.so[.0-9]*$" ".so" file "${file}")
        execute_process(COMMAND dpkg-query --search "${file}"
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
