diorama_room(audio
    SOURCES buffers.cpp decode.cpp device.cpp mixer.cpp no_cards.cpp voices.cpp
    ROOMS core platform
    LIBRARIES PkgConfig::openal PkgConfig::sndfile)
