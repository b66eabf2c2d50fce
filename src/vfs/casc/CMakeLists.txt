target_sources(lib_vfs PRIVATE
    blte.cpp build_info.cpp encoding.cpp index.cpp keys.cpp lazy_bytes.cpp root.cpp root_catalog.cpp storage.cpp
    storage_layer.cpp tvfs.cpp)
