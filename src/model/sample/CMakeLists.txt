diorama_library(model_sample
    SOURCES material_cache.cpp recorder.cpp shapes.cpp still.cpp
    USES model model)
