if(EMSCRIPTEN)
    diorama_library(audio SOURCES hearing.cpp web/length.cpp USES core)
    return()
endif()
diorama_library(audio
    SOURCES decode.cpp hearing.cpp mixer.cpp mp3.cpp resampler.cpp sound_cache.cpp voices.cpp
    USES core
    LIBRARIES PkgConfig::mpg123 PkgConfig::sndfile)
