diorama_tests(model_import
    SOURCES build_test.cpp fbx_test.cpp gltf_test.cpp looks_test.cpp obj_test.cpp read_test.cpp
            round_trip_test.cpp
    LIBRARIES lib_inspect lib_model_gltf lib_model_import lib_wow_build test_playing
              nlohmann_json::nlohmann_json PkgConfig::draco ${MESHOPTIMIZER_LIBRARY})
