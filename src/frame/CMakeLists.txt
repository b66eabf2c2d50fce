diorama_library(frame
    SOURCES fit.cpp frame.cpp meshes.cpp textures.cpp view_builder.cpp
    USES collision core image)
