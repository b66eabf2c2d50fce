diorama_library(inspect
    SOURCES assets.cpp check.cpp confirm.cpp convert.cpp extract.cpp imports.cpp members.cpp needs.cpp reports.cpp
            skipped.cpp trace.cpp walk.cpp
    USES preview
    LIBRARIES lib_model_gltf nlohmann_json::nlohmann_json)
diorama_tool(inspect)
