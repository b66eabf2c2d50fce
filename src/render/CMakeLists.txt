diorama_room(render
    SOURCES context.cpp ellipsoids.cpp lamps.cpp mesh_pool.cpp programs.cpp renderer.cpp repeats.cpp shaders.cpp target.cpp uploads.cpp
    ROOMS stage
    LIBRARIES PkgConfig::epoxy)
