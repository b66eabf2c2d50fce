diorama_library(wow_bake
    SOURCES atlas.cpp bake_files.cpp baker.cpp fill_lamps.cpp filter.cpp job.cpp lighting.cpp
            lighting_setup.cpp pages.cpp scene.cpp seams.cpp subdivision.cpp texels.cpp tracer.cpp
            transport.cpp vertex_colors.cpp
    USES wow_build
    LIBRARIES embree)
