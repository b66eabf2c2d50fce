# The Debian packages that CPack makes, one for each component. dpkg-shlibdeps adds the libraries
# that a program links; those that are opened or run later are named here.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Diorama contributors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(driver "libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri")

set(CPACK_DEBIAN_COMMAND_PACKAGE_NAME diorama)
set(CPACK_DEBIAN_COMMAND_PACKAGE_DEPENDS "${driver}, libassimp${assimp_major}")
set(CPACK_DEBIAN_COMMAND_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SUGGESTS "bash-completion, diorama-viewer")
set(CPACK_DEBIAN_COMMAND_DESCRIPTION
    "The diorama command renders, checks and converts Warcraft III models, World of
Warcraft buildings, Ecstatica actors and id Tech 4 maps, with no GPU and no
display. GIF, MP4 and WebM need ffmpeg.")

set(CPACK_DEBIAN_VIEWER_PACKAGE_NAME diorama-viewer)
set(CPACK_DEBIAN_VIEWER_PACKAGE_DEPENDS "diorama (= ${PROJECT_VERSION}), fonts-dejavu-core")
set(CPACK_DEBIAN_VIEWER_PACKAGE_RECOMMENDS "fonts-noto-cjk | fonts-wqy-microhei")
set(CPACK_DEBIAN_VIEWER_DESCRIPTION "The window and the building editor that `diorama view` opens.")

# Only drawing needs a driver, and a host with a window has its own.
set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME libdiorama0)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS "libassimp${assimp_major}")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_RECOMMENDS "${driver}, ffmpeg")
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION
    "The shared library of the C API. Rendering needs the recommended OpenGL
packages, and GIF, MP4 and WebM need ffmpeg.")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

# Only diorama::core's libraries are required, so that its hosts need no OpenGL.
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libdiorama-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
if(TARGET diorama_c)
    set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libdiorama0 (= ${PROJECT_VERSION})")
endif()
set(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS "${driver}, libassimp${assimp_major}")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
    "The headers for C and C++20, the static libraries, and the files for CMake and
pkg-config. diorama::render and diorama::tools also need the recommended packages.")
set(CPACK_DIORAMA_CORE_LIBRARIES ${core_files})
set(CPACK_DIORAMA_RENDER_LIBRARIES ${render_files} ${tools_files})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/debian-libraries.cmake)

include(CPack)
