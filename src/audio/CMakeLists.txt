diorama_room(audio
    SOURCES decode.cpp mixer.cpp mp3.cpp resampler.cpp sound_cache.cpp voices.cpp
    ROOMS core
    LIBRARIES PkgConfig::mpg123 PkgConfig::sndfile)
