# diorama_windows_program(TARGET DESCRIPTION)
#
# On Windows, gives a program its manifest, its icon and its version.
function(diorama_windows_program target description)
    if(WIN32)
        set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
        configure_file(${folder}/program.rc.in ${target}.rc @ONLY)
        set(resources ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
        set_source_files_properties(${resources} PROPERTIES
            OBJECT_DEPENDS "${folder}/diorama.ico;${folder}/program.manifest")
        target_sources(${target} PRIVATE ${resources})
    endif()
endfunction()
