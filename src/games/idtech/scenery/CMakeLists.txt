diorama_library(idtech_scenery
    SOURCES images.cpp lights.cpp materials.cpp particles.cpp primitives.cpp scenery.cpp
    USES idtech_format asset
    LIBRARIES lib_model_import)
