diorama_room(output
    SOURCES ffmpeg.cpp file.cpp gif.cpp gltf.cpp media.cpp posix.cpp wav.cpp webp.cpp
    ROOMS core image model
    LIBRARIES PkgConfig::sndfile PkgConfig::tinygltf PkgConfig::webp)
