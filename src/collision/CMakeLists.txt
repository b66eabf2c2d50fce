diorama_room(collision
    SOURCES box_tree.cpp capsule.cpp geometry.cpp triangle_set.cpp
    ROOMS core
    LIBRARIES embree)
