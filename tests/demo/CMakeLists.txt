diorama_tests(demo SOURCES demo_test.cpp LIBRARIES lib_demo lib_inspect)
