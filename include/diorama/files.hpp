// Where a stage finds its files: a stack of folders and archives, searched without regard to case.
#pragma once

#include "diorama/dependency.hpp"
#include "diorama/limits.hpp"
#include "diorama/result.hpp"
#include "diorama/source.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

namespace diorama {

namespace vfs {
class FileSystem;
}

/// A copy has the same layers, and can be given more without changing the original.
class Files {
public:
    /// Gets a path in lower case with '/', and answers with the bytes if it has the file. It may be
    /// called from several threads at once.
    using Reader = std::function<std::optional<std::vector<std::uint8_t>>(std::string_view path)>;

    explicit Files(const Limits& limits = {});
    Files(const Files& other);
    Files& operator=(const Files& other);
    ~Files();

    /// Names the code page of names and text that are not Unicode, such as "gbk", "cp949",
    /// "shift_jis" or "cp1251". Without one they are read as cp1252. Call it before you mount.
    Result<> set_encoding(std::string_view name);

    /// Of a storage that holds several, such as "wow_classic" or "w3t". Empty takes the usual one.
    /// Call it before you mount, and so for the locale and the list file.
    void set_product(std::string_view name);
    /// The game's language, such as "deDE". Empty takes the installed one.
    Result<> set_locale(std::string_view name);
    /// The letter of the Warcraft III tileset whose own files count. Empty takes the open map's.
    Result<> set_tileset(std::string_view letter);
    /// Lines of `id;path`, which name the files that World of Warcraft knows by number.
    Result<> set_list_file(std::string_view file);

    /// Adds a folder, an archive or an installation. The layer mounted last wins.
    Result<> mount(const std::filesystem::path& path);
    /// Adds a layer that the host serves. `name` is for messages and `layer_of`.
    void mount_provider(std::string name, std::shared_ptr<const FileProvider> provider);
    /// The same with one function, which is called to find a file and again to read it.
    void mount(std::string name, Reader reader);
    /// Adds a layer of files in memory, by their game paths. Give each layer a name of its own.
    void mount_bytes(std::string name, std::map<std::string, std::vector<std::uint8_t>> files);
    /// Adds the members of an MPQ, ZIP, RAR or 7z archive, and reads only those that are needed.
    Result<> mount_archive(std::string name, std::shared_ptr<const ByteSource> archive);

    /// Mounts the folder of a file on disk, and returns the path by which a stage finds the file.
    /// An archive is mounted itself, and yields `member`, or else the map that it is or its only
    /// model. A file that is not on disk is sought in the layers.
    Result<std::string> open(std::string_view file, std::string_view member = {});

    /// Whether Reforged's HD art replaces the classic art.
    void prefer_hd(bool prefer);

    /// What mounting has chosen or passed over, such as one product of several.
    std::vector<Diagnostic> notes() const;

    /// The name of the layer that supplies a path.
    std::optional<std::string> layer_of(std::string_view path) const;

    /// The files that the one at a game path names, and which of them are mounted. It decodes none
    /// of them. A model among them may name more, so a host that fetches files asks of those too.
    Result<std::vector<Dependency>> dependencies(std::string_view path) const;

    /// For the library's own use, and no part of the API.
    const vfs::FileSystem& system() const { return *system_; }
    vfs::FileSystem& system() { return *system_; }

private:
    std::unique_ptr<vfs::FileSystem> system_;
};

} // namespace diorama
