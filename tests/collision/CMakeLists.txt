diorama_tests(collision
    SOURCES box_tree_test.cpp capsule_test.cpp decal_test.cpp ray_test.cpp
    LIBRARIES test_playing test_dungeon)

# The same once more, with what stands in for Embree and oneTBB in a build without them.
if(TARGET plain_collision AND TARGET plain_core)
    diorama_tests(plain PREFIX Plain.
        SOURCES ray_test.cpp ../scene/determinism_test.cpp
        LIBRARIES plain_collision plain_core test_playing test_dungeon)
endif()
