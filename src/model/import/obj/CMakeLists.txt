target_sources(lib_model_import PRIVATE materials.cpp read.cpp statements.cpp)
