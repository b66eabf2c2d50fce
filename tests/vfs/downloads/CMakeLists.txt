diorama_tests(downloads SOURCES code_page_test.cpp mpq_test.cpp parent_path_test.cpp solid_test.cpp
    LIBRARIES lib_api lib_vfs ${STORM_LIBRARY} PkgConfig::archive PkgConfig::deflate PkgConfig::zip)
