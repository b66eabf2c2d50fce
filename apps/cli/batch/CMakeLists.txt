diorama_library(batch
    SOURCES batch.cpp entry.cpp gallery.cpp jobs.cpp journal.cpp listings.cpp names.cpp
            output_folder.cpp pool.cpp sources.cpp work.cpp
    USES inspect request_options
    LIBRARIES nlohmann_json::nlohmann_json)

