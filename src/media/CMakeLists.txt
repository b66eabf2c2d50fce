diorama_library(media
    SOURCES ffmpeg.cpp gif.cpp media.cpp spool.cpp video.cpp webp.cpp
    USES image output
    LIBRARIES PkgConfig::deflate PkgConfig::webp)

# Apart, so that a host of diorama::core needs no libsndfile.
if(DIORAMA_RENDER)
    diorama_library(media_wav SOURCES wav.cpp USES media LIBRARIES PkgConfig::sndfile)
endif()
