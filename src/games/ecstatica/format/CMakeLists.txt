diorama_library(ecstatica_format
    SOURCES event_classes.cpp fant_io.cpp map.cpp text_read.cpp text_write.cpp validate.cpp
    USES core
    LIBRARIES nlohmann_json::nlohmann_json)
