diorama_tests(fuzz SOURCES replay_test.cpp LIBRARIES lib_fuzz)
