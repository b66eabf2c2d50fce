diorama_room(collision SOURCES capsule.cpp geometry.cpp triangle_set.cpp ROOMS core LIBRARIES embree)
