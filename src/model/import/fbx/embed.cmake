# cmake -DPROGRAM=file -DOUTPUT=file -P embed.cmake
#
# Writes the source of fbx::reader_program(). With no PROGRAM, that gives none. A program for
# Windows stays a file of its own.
set(bytes "")
set(is_built false)
if(PROGRAM)
    set(is_built true)
endif()
if(PROGRAM AND NOT PROGRAM MATCHES "\\.exe$")
    file(READ "${PROGRAM}" digits HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes "${digits}")
endif()
configure_file("${CMAKE_CURRENT_LIST_DIR}/program.cpp.in" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
