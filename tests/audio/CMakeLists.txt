diorama_tests(audio SOURCES mixer_test.cpp LIBRARIES lib_audio PkgConfig::sndfile)
target_compile_definitions(audio_tests PRIVATE DIORAMA_TONE="${CMAKE_CURRENT_SOURCE_DIR}/tone.mp3")
