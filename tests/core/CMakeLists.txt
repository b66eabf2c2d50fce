diorama_tests(core
    SOURCES bytes_test.cpp diagnostics_test.cpp result_test.cpp text_test.cpp
    LIBRARIES PkgConfig::icu)
