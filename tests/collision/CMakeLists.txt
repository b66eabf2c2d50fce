diorama_tests(collision
    SOURCES box_tree_test.cpp capsule_test.cpp decal_test.cpp ray_test.cpp
    LIBRARIES test_playing test_dungeon)
