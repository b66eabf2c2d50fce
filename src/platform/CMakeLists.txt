if(EMSCRIPTEN)
    # Its file system in memory takes Linux's calls. A page starts no process.
    diorama_library(platform SOURCES disk.cpp linux/disk.cpp linux/file.cpp linux/utf8_locale.cpp web/process.cpp USES core)
    return()
endif()
set(sources child.cpp confined.cpp disk.cpp file.cpp process.cpp program_folders.cpp terminal.cpp utf8_locale.cpp)
if(WIN32)
    list(APPEND sources command_line.cpp launch.cpp registry.cpp system.cpp)
endif()
list(TRANSFORM sources PREPEND ${DIORAMA_SYSTEM}/)

diorama_library(platform SOURCES child.cpp disk.cpp ${sources} USES core LIBRARIES ${CMAKE_DL_LIBS})
