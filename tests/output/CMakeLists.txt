pkg_check_modules(webpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
diorama_tests(output SOURCES clip_test.cpp file_test.cpp LIBRARIES room_output_wav PkgConfig::webpdemux)
