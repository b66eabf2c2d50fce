diorama_room(platform SOURCES child.cpp file.cpp process.cpp stamp.cpp ROOMS core LIBRARIES ${CMAKE_DL_LIBS})
