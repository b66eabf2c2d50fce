diorama_library(wow_format
    SOURCES facets.cpp json_merge.cpp json_rewrite.cpp light_sources.cpp lightmap_file.cpp
            m2_emitter.cpp m2_fixtures.cpp m2_motion.cpp m2_reader.cpp manifest.cpp
            visibility_file.cpp wmo_io.cpp
    USES core
    LIBRARIES nlohmann_json::nlohmann_json PkgConfig::deflate)
