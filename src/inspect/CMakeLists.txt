diorama_library(inspect
    SOURCES assets.cpp check.cpp confirm.cpp convert.cpp extract.cpp imports.cpp members.cpp needs.cpp reports.cpp
            shrink.cpp skipped.cpp trace.cpp walk.cpp whole_map.cpp
    USES preview
    LIBRARIES lib_model_gltf nlohmann_json::nlohmann_json)
diorama_tool(inspect)
