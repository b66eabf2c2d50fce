target_sources(lib_model_import PRIVATE
    accessor.cpp animations.cpp draco.cpp materials.cpp primitives.cpp read.cpp scene.cpp source.cpp
    tinygltf.cpp)
