diorama_room(output
    SOURCES ffmpeg.cpp file.cpp gif.cpp media.cpp posix.cpp wav.cpp webp.cpp
    ROOMS core image
    LIBRARIES PkgConfig::sndfile PkgConfig::webp)
