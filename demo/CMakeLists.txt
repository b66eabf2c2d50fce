diorama_room(demo SOURCES demo.cpp ROOMS tools)
target_include_directories(room_demo PUBLIC ${PROJECT_SOURCE_DIR})
