diorama_tests(model_import
    SOURCES read_test.cpp round_trip_test.cpp
    LIBRARIES lib_model_gltf lib_model_import test_models)
