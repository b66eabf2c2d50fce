diorama_tests(demo SOURCES demo_test.cpp LIBRARIES room_demo room_check)
