diorama_library(vfs
    SOURCES aliases.cpp archive.cpp conventions.cpp disk_cache.cpp file_system.cpp folder.cpp installed_game.cpp
            installed_storage.cpp layer.cpp list_file.cpp md5.cpp member_index.cpp mounting.cpp mpq.cpp mpq_cipher.cpp
            mpq_member.cpp mpq_repack.cpp mpq_tables.cpp patch.cpp path.cpp pick.cpp rar_headers.cpp read_log.cpp search.cpp
            shared_files.cpp solid_archive.cpp source_file.cpp update_layer.cpp watch.cpp zip.cpp
    USES core platform
    LIBRARIES ${STORM_LIBRARY} nlohmann_json::nlohmann_json PkgConfig::archive PkgConfig::deflate PkgConfig::md
              PkgConfig::zip)
add_subdirectory(casc)
