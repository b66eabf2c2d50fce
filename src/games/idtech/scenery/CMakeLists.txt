diorama_library(idtech_scenery
    SOURCES lights.cpp materials.cpp primitives.cpp scenery.cpp
    USES idtech_format asset
    LIBRARIES lib_model_import)
