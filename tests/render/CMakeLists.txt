diorama_tests(render THREADED
    SOURCES crowd_test.cpp blend_test.cpp features_test.cpp renderer_test.cpp shading_test.cpp
            shortcuts_test.cpp
    LIBRARIES test_playing)

if(WIN32)
    return()
endif()

# Apart, since X11's headers define words such as None and Bool.
pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
diorama_tests(host_context SOURCES host_context_test.cpp
    LIBRARIES lib_render test_playing PkgConfig::epoxy PkgConfig::x11)
