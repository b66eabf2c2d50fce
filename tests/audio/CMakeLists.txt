diorama_tests(audio SOURCES mixer_test.cpp LIBRARIES lib_audio PkgConfig::sndfile)
