diorama_tests(asset SOURCES rig_test.cpp LIBRARIES lib_asset test_playing)
