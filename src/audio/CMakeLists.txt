diorama_library(audio
    SOURCES decode.cpp mixer.cpp mp3.cpp resampler.cpp sound_cache.cpp voices.cpp
    USES core
    LIBRARIES PkgConfig::mpg123 PkgConfig::sndfile)
