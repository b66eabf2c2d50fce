diorama_tests(audio SOURCES mixer_test.cpp LIBRARIES room_audio PkgConfig::sndfile)
