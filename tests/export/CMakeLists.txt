diorama_tests(export
    SOURCES gltf_test.cpp
    LIBRARIES room_tools test_dungeon test_playing PkgConfig::tinygltf)
