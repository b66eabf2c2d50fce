diorama_tests(model_sample
    SOURCES gltf_test.cpp
    LIBRARIES lib_inspect test_dungeon test_playing PkgConfig::tinygltf)
