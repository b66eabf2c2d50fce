diorama_library(vfs
    SOURCES archive.cpp casc.cpp conventions.cpp disk_cache.cpp file_system.cpp folder.cpp layer.cpp
            member_index.cpp mpq.cpp mpq_cipher.cpp mpq_member.cpp mpq_tables.cpp path.cpp pick.cpp
            read_log.cpp search.cpp shared_files.cpp solid_archive.cpp source_file.cpp watch.cpp zip.cpp
    USES core platform
    LIBRARIES ${STORM_LIBRARY} PkgConfig::archive PkgConfig::zip)
