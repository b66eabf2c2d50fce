target_sources(lib_model_import PRIVATE
    ase.cpp ase_file.cpp lwo.cpp lwo_file.cpp lwo_surface.cpp md5anim.cpp md5mesh.cpp polygons.cpp
    read.cpp words.cpp)
