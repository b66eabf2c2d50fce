diorama_library(inspect
    SOURCES catalogue.cpp check.cpp confirm.cpp convert.cpp describe.cpp imports.cpp skipped.cpp
            trace.cpp walk.cpp
    USES preview
    LIBRARIES lib_model_gltf diorama::render nlohmann_json::nlohmann_json)
