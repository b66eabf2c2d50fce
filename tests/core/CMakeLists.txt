diorama_tests(core SOURCES args_test.cpp bytes_test.cpp diagnostics_test.cpp text_test.cpp)
