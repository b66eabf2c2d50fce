diorama_library(inspect
    SOURCES check.cpp confirm.cpp convert.cpp imports.cpp skipped.cpp trace.cpp walk.cpp
    USES preview
    LIBRARIES lib_model_gltf nlohmann_json::nlohmann_json)
diorama_tool(inspect)
