diorama_tests(output SOURCES file_test.cpp LIBRARIES lib_api lib_output)
