diorama_library(platform
    SOURCES child.cpp confined.cpp file.cpp process.cpp program_folders.cpp stamp.cpp
            utf8_locale.cpp
    USES core
    LIBRARIES ${CMAKE_DL_LIBS})
