diorama_library(frame
    SOURCES fit.cpp frame.cpp lace.cpp meshes.cpp sheets.cpp sprite_trimmer.cpp textures.cpp view_builder.cpp
    USES collision core image)
diorama_hot_sources(frame.cpp sprite_trimmer.cpp view_builder.cpp)
