diorama_library(warcraft_exchange
    SOURCES carried.cpp companions.cpp edits.cpp export.cpp export_keys.cpp export_surfaces.cpp
            import.cpp import_effects.cpp import_events.cpp import_geosets.cpp import_materials.cpp
            import_nodes.cpp measure.cpp properties.cpp timeline.cpp
    USES model_sample warcraft_check)
