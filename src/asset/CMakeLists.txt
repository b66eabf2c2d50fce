diorama_library(asset
    SOURCES dependencies.cpp format.cpp loader.cpp names.cpp static_asset.cpp
    USES frame model vfs
    LIBRARIES nlohmann_json::nlohmann_json)
