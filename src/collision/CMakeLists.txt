diorama_library(collision
    SOURCES box_tree.cpp capsule.cpp geometry.cpp triangle_set.cpp
    USES core
    LIBRARIES embree)
