diorama_room(output
    SOURCES ffmpeg.cpp file.cpp file_set.cpp gate.cpp gif.cpp media.cpp receipt.cpp spool.cpp
            video.cpp webp.cpp
    ROOMS core image model platform vfs
    LIBRARIES nlohmann_json::nlohmann_json PkgConfig::deflate PkgConfig::webp)

# Apart, so that a host of diorama::core needs neither library.
if(DIORAMA_COMMAND)
    diorama_room(output_gltf SOURCES gltf.cpp ROOMS output LIBRARIES PkgConfig::tinygltf)
    diorama_room(output_wav SOURCES wav.cpp ROOMS output LIBRARIES PkgConfig::sndfile)
endif()
