diorama_tests(model_idtech SOURCES ase_test.cpp lwo_test.cpp md5mesh_test.cpp
    LIBRARIES lib_model_import test_models)
