diorama_library(batch
    SOURCES batch.cpp entry.cpp gallery.cpp jobs.cpp journal.cpp listings.cpp names.cpp
            output_folder.cpp pool.cpp sources.cpp work.cpp
    USES inspect
    LIBRARIES nlohmann_json::nlohmann_json)
target_include_directories(lib_batch PUBLIC ${PROJECT_SOURCE_DIR}/apps)

