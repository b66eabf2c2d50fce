# The gallery's own files become raw string literals, which template.cpp includes.
set(embedded "")
foreach(name IN ITEMS asset.html asset.js card.html gallery.css head.html index.html index.js medium.html)
    file(READ gallery/${name} text)
    string(APPEND embedded "PageFile{\"${name}\", R\"page(${text})page\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS gallery/${name})
endforeach()
file(CONFIGURE OUTPUT cli/batch/pages.inc CONTENT "@embedded@" @ONLY)

diorama_library(batch
    SOURCES asset_view.cpp batch.cpp entry.cpp gallery.cpp gallery_files.cpp jobs.cpp journal.cpp listings.cpp
            manifest.cpp names.cpp output_folder.cpp player.cpp pool.cpp report.cpp sequence_groups.cpp
            sources.cpp template.cpp texture_preview.cpp work.cpp
    USES inspect
    LIBRARIES nlohmann_json::nlohmann_json PkgConfig::stb)
target_include_directories(lib_batch PUBLIC ${PROJECT_SOURCE_DIR}/apps PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
