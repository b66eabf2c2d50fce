diorama_library(output
    SOURCES file.cpp file_set.cpp gate.cpp portable_name.cpp receipt.cpp tree.cpp
    USES vfs
    LIBRARIES nlohmann_json::nlohmann_json)
