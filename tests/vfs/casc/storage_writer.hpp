// Writes CASC storages, for tests, fuzzing and benchmarks. They are whole enough for CascLib.
#pragma once

#include "vfs/casc/keys.hpp"

#include <filesystem>
#include <map>

namespace diorama::test {

enum class Packing {
    zlib,
    plain,
    small_chunks, ///< Plain and compressed in turn.
    no_table,     ///< One compressed chunk, whose size is not stored.
    bare,         ///< One plain chunk, with no table and so no checksum.
    encrypted,    ///< With the key 0123456789ABCDEF, after a plain chunk.
};

enum class Presence { indexed, in_journal, removed_in_journal, not_installed };

struct StoredFile {
    /// For Warcraft III, a colon ends the name of a nested manifest. For World of Warcraft it may
    /// be empty.
    std::string path;
    std::string bytes;
    std::uint32_t id = 0;
    Packing packing = Packing::zlib;
    Presence presence = Presence::indexed;
    std::size_t spans = 1;
    std::uint32_t locale_flags = 0;
    std::uint32_t content_flags = 0;
};

enum class RootLayout { of_6_0, of_8_2, of_10_1, of_11_1 };

std::string blte_of(std::string_view bytes, Packing packing);

class StorageWriter {
public:
    using Folder = std::map<std::string, std::string>;

    /// Of the manifests, the roots and the encoding table.
    Packing table_packing = Packing::zlib;
    std::string locale = "enUS";
    /// One data file, and short indexes that each hold all keys. CascLib takes no such storage.
    bool is_compact = false;

    /// Each adds a product. Files of one block of a root must come in the order of their ids.
    StorageWriter& add_warcraft(const std::vector<StoredFile>& files, std::string product = "w3");
    StorageWriter& add_wow(const std::vector<StoredFile>& files, std::string product = "wow",
                           RootLayout layout = RootLayout::of_11_1);

    /// The installation's files by their paths.
    Folder finish();
    /// Writes them, and returns `folder`.
    std::filesystem::path write(const std::filesystem::path& folder);

private:
    struct Keys {
        vfs::Md5 content;
        vfs::Md5 encoded;
        std::size_t size = 0;
        std::size_t stored_size = 0;
    };
    struct Product {
        std::string name;
        std::string config;
    };

    static std::string config_line(const std::string& name, const Keys& keys);
    Keys store(std::string_view bytes, Packing packing, Presence presence = Presence::indexed);
    Keys add_manifest(const std::vector<const StoredFile*>& files, std::size_t name_start,
                      std::vector<Keys>& nested);
    std::string encoding_table() const;
    std::string index(std::size_t bucket) const;

    std::vector<Product> products_;
    std::map<vfs::Md5, Keys> by_content_;
    std::array<std::string, 2> data_;
    std::map<vfs::casc::EncodedKey, std::pair<std::string, Presence>> entries_;
};

} // namespace diorama::test
