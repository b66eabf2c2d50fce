diorama_tests(fuzz SOURCES replay_test.cpp LIBRARIES room_fuzz)
