# cmake -DPROGRAM=file -DOUTPUT=file -P embed.cmake
#
# Writes the source of fbx::reader_program(). With no PROGRAM, that is empty.
set(bytes "")
if(PROGRAM)
    file(READ "${PROGRAM}" digits HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes "${digits}")
endif()
configure_file("${CMAKE_CURRENT_LIST_DIR}/program.cpp.in" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
