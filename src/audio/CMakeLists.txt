diorama_room(audio
    SOURCES buffers.cpp decode.cpp device.cpp mixer.cpp voices.cpp
    ROOMS core
    LIBRARIES PkgConfig::openal PkgConfig::sndfile)
