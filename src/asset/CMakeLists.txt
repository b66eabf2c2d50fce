diorama_library(asset
    SOURCES dependencies.cpp director.cpp document.cpp extensions.cpp findings.cpp game.cpp loader.cpp
            names.cpp rig.cpp rigged_asset.cpp static_asset.cpp texture_file.cpp
    USES animation frame model vfs)
