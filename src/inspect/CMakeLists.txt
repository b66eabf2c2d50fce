diorama_library(inspect
    SOURCES check.cpp confirm.cpp convert.cpp extract.cpp imports.cpp members.cpp skipped.cpp trace.cpp walk.cpp
    USES preview
    LIBRARIES lib_model_gltf nlohmann_json::nlohmann_json)
diorama_tool(inspect)
