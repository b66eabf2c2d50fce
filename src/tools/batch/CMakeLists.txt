diorama_room(batch
    SOURCES batch.cpp entry.cpp gallery.cpp jobs.cpp journal.cpp listings.cpp names.cpp
            output_folder.cpp pool.cpp sources.cpp work.cpp
    ROOMS tools
    LIBRARIES diorama::render nlohmann_json::nlohmann_json)
target_compile_definitions(room_batch PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")
