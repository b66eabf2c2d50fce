diorama_room(check
    SOURCES catalogue.cpp check.cpp confirm.cpp imports.cpp
    ROOMS tools
    LIBRARIES diorama::render nlohmann_json::nlohmann_json)
