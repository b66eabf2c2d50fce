target_sources(lib_model_import PRIVATE lwo.cpp read.cpp)
