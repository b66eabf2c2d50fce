# What `cmake --install` installs, as the components command, viewer, library and runtime.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Builds what is installed, and no tests.
add_custom_target(installed)

# Appends to the lists `parts` and `libraries` all that a target links, however indirectly.
function(diorama_follow_links target)
    get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(TRANSFORM links REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
    if(target MATCHES "^(lib_|diorama)")
        list(APPEND parts ${target})
    else()
        get_target_property(type ${target} TYPE)
        if(NOT type STREQUAL "INTERFACE_LIBRARY")
            get_target_property(location ${target} LOCATION)
            list(APPEND links ${location})
        endif()
    endif()
    foreach(link IN LISTS links)
        if(TARGET ${link} AND NOT link IN_LIST parts)
            diorama_follow_links(${link})
        elseif(IS_ABSOLUTE ${link} AND NOT link MATCHES "/lib(c|dl|m|pthread)\\.")
            list(APPEND libraries ${link})
        endif()
    endforeach()
    set(parts ${parts} PARENT_SCOPE)
    set(libraries ${libraries} PARENT_SCOPE)
endfunction()

# A host gets one archive for each target, made of the folders behind it, and needs none of the
# libraries that are only headers. Sets PART_files to those that it must link, and PART_libraries
# to their names.
function(diorama_install_part part)
    set(parts ${installed_parts})
    set(libraries "")
    diorama_follow_links(diorama::${part})
    set(installed_parts ${parts} PARENT_SCOPE)
    list(REMOVE_ITEM parts ${installed_parts} "")
    list(FILTER parts INCLUDE REGEX "^lib_")
    list(TRANSFORM parts REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>")
    add_library(archive_${part} STATIC ${parts})
    set_target_properties(archive_${part} PROPERTIES OUTPUT_NAME diorama_${part} LINKER_LANGUAGE CXX)
    add_dependencies(installed archive_${part})
    install(TARGETS archive_${part} ARCHIVE COMPONENT library)

    set(${part}_files ${libraries} PARENT_SCOPE)
    list(TRANSFORM libraries REPLACE "^.*/lib([^/.]+)\\.[^/]*$" "\\1")
    list(REMOVE_DUPLICATES libraries)
    list(SORT libraries)
    set(${part}_libraries ${libraries} PARENT_SCOPE)
endfunction()

set(installed_parts "")
diorama_install_part(core)
if(DIORAMA_RENDER)
    diorama_install_part(render)
endif()
if(DIORAMA_TOOLS)
    diorama_install_part(tools)
endif()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/diorama)
configure_package_config_file(cmake/diorama-config.cmake.in package/diorama-config.cmake
    INSTALL_DESTINATION ${config_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(package/diorama-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${config_folder} COMPONENT library)
install(DIRECTORY include/diorama TYPE INCLUDE COMPONENT library)

function(diorama_install_licence component package)
    set(folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/${package})
    install(FILES LICENSE DESTINATION ${folder} RENAME copyright COMPONENT ${component})
    install(FILES NOTICE DESTINATION ${folder} COMPONENT ${component})
endfunction()

diorama_install_licence(library libdiorama-dev)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libdiorama-dev COMPONENT library)

if(TARGET diorama_c)
    add_dependencies(installed diorama_c)
    install(TARGETS diorama_c LIBRARY COMPONENT runtime NAMELINK_COMPONENT library)
    diorama_install_licence(runtime libdiorama0)
    install(FILES include/diorama.h TYPE INCLUDE COMPONENT library)
    file(RELATIVE_PATH includes_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/diorama.pc.in diorama.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/diorama.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
endif()

if(DIORAMA_COMMAND)
    add_dependencies(installed diorama reference)
    install(TARGETS diorama RUNTIME COMPONENT command)
    install(FILES ${PROJECT_BINARY_DIR}/share/diorama.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT command)
    install(FILES ${PROJECT_BINARY_DIR}/share/diorama.bash RENAME diorama
        DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions COMPONENT command)
    # For `batch --viewer`, once `scripts/package web` has made it.
    install(DIRECTORY ${PROJECT_BINARY_DIR}/share/diorama/viewer DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/diorama
        OPTIONAL COMPONENT command)
    install(FILES CHANGELOG.md README.md TYPE DOC COMPONENT command)
    install(DIRECTORY docs TYPE DOC COMPONENT command FILES_MATCHING PATTERN *.md PATTERN *.webp)
    diorama_install_licence(command diorama)
endif()

if(DIORAMA_VIEWER)
    add_dependencies(installed diorama-view)
    install(TARGETS diorama-view RUNTIME COMPONENT viewer)
    diorama_install_licence(viewer diorama-viewer)
endif()
