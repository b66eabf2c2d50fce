// Turns paths into cached assets, textures and sounds, for one stage and one map.
#pragma once

#include "asset/format.hpp"
#include "core/workers.hpp"
#include "diorama/stage.hpp"

#include <map>

namespace diorama::asset {

/// Whether a warning says that something a file depends on is missing, unreadable or guessed.
bool lacks_dependency(const Diagnostic& diagnostic);

class Loader {
public:
    /// The formats must outlive the loader.
    Loader(vfs::FileSystem files, std::span<const Format* const> formats,
           const StageOptions& options = {});

    const vfs::FileSystem& files() const { return files_; }
    const Limits& limits() const { return files_.limits(); }
    const StageOptions& options() const { return options_; }
    const core::Workers& workers() const { return workers_; }
    core::Warnings& warnings() { return warnings_; }

    /// The format that claims a file, or an error that says what the file looks like.
    Result<const Format*> format_of(const vfs::File& file) const;

    /// For a model that the host asks for.
    Result<std::shared_ptr<const Asset>> asset(std::string_view path);
    /// For a file that only the program itself has.
    Result<std::shared_ptr<const Asset>> asset(const vfs::File& file);

    /// These three are for what a file depends on. When it is missing or broken they warn once and
    /// give null. `from` may be null; textures are decoded side by side.
    std::shared_ptr<const Asset> child(std::string_view path, const vfs::Location* from);
    std::shared_ptr<const Sound> sound(std::string_view path, const vfs::Location* from);
    std::vector<std::shared_ptr<const Texture>> textures(std::span<const std::string> paths,
                                                         const vfs::Location* from);
    std::shared_ptr<const Texture> texture(std::string path, const vfs::Location* from);

    enum class Kind { model, texture, sound, group, doodad, companion, other };

    /// Looks by every rule, without reading. It warns only of a file that it takes from another
    /// path than the one asked for.
    std::optional<vfs::Location> find(Kind kind, std::string_view path, const vfs::Location* from);
    /// The same, with a warning that says where a missing file was sought.
    std::optional<vfs::Location> require(Kind kind, std::string_view path,
                                         const vfs::Location* from);

    /// Both, and then the bytes; none, with a warning, when they cannot be read.
    std::optional<vfs::File> read(Kind kind, std::string_view path, const vfs::Location* from);
    /// Warns that `used` stands in for a file that is not at the path that names it.
    void warn_loose_match(Kind kind, std::string_view path, const vfs::Location& used,
                          const vfs::Location& from);
    /// Warns that a dependency is there but broken.
    void warn_unreadable(Kind kind, Diagnostic error);

    /// What `make` gave the first time that this key was asked for under this map. A key must
    /// always be used with one type.
    template <class T, class Make>
    std::shared_ptr<const T> cached(const std::string& key, const Make& make) {
        auto found = cache_.find(key);
        if (found == cache_.end()) {
            found = cache_.emplace(key, std::shared_ptr<const T>{make()}).first;
        }
        return std::static_pointer_cast<const T>(found->second);
    }

    /// The same, for what is too costly to make again: `forget_unused` leaves it.
    template <class T, class Make>
    std::shared_ptr<const T> kept(const std::string& key, const Make& make) {
        std::shared_ptr<const T> made = cached<T>(key, make);
        kept_.insert(made);
        return made;
    }

    /// One with the same files and nothing cached, for another thread.
    std::unique_ptr<Loader> fork() const;

    /// Frees what only the cache still holds.
    void forget_unused();

    /// Swaps the map's layer, empties the cache and starts a new scope of warnings.
    Result<> change_map(const std::filesystem::path& map);

private:
    Result<std::shared_ptr<const Asset>> asset(const vfs::Location& location);

    vfs::FileSystem files_;
    std::span<const Format* const> formats_;
    StageOptions options_;
    core::Workers workers_;
    core::Warnings warnings_;
    std::map<std::string, std::shared_ptr<const void>> cache_;
    std::set<std::shared_ptr<const void>> kept_;
};

const char* to_string(Loader::Kind kind);

} // namespace diorama::asset
