pkg_check_modules(webpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
diorama_tests(media
    SOURCES clip_test.cpp media_test.cpp
    LIBRARIES lib_media_wav PkgConfig::webpdemux)
