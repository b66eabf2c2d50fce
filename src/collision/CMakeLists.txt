diorama_library(collision SOURCES box_tree.cpp capsule.cpp geometry.cpp triangle_set.cpp USES core)
diorama_back_end(collision DIORAMA_EMBREE WITH embree.cpp LIBRARIES embree WITHOUT plain_index.cpp)
