diorama_tests(idtech_script
    SOURCES events_test.cpp language_test.cpp limits_test.cpp preprocessor_test.cpp saving_test.cpp
            threads_test.cpp
    LIBRARIES lib_api lib_idtech_script)
