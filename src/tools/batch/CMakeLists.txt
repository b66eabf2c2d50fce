diorama_room(batch
    SOURCES batch.cpp gallery.cpp jobs.cpp journal.cpp pool.cpp work.cpp
    ROOMS tools
    LIBRARIES diorama::render nlohmann_json::nlohmann_json)
target_compile_definitions(room_batch PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")
