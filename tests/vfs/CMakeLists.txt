diorama_tests(vfs SOURCES archive_test.cpp installation_test.cpp list_file_test.cpp open_test.cpp packs_test.cpp search_test.cpp
    tileset_test.cpp update_test.cpp
    LIBRARIES lib_api lib_vfs ${STORM_LIBRARY} PkgConfig::zip)
add_subdirectory(casc)
