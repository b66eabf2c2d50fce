diorama_library(render
    SOURCES context.cpp ellipsoids.cpp lamps.cpp mesh_pool.cpp programs.cpp renderer.cpp repeats.cpp shaders.cpp target.cpp uploads.cpp
    USES frame
    LIBRARIES PkgConfig::epoxy)
