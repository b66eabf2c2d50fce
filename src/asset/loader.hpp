// Turns paths into cached assets, textures and sounds, for one stage and one map.
#pragma once

#include "asset/game.hpp"
#include "core/workers.hpp"
#include "diorama/stage.hpp"

#include <map>
#include <typeindex>

namespace diorama::asset {

class Asset;

/// Whether a warning says that something a file depends on is missing, unreadable or guessed.
bool lacks_dependency(const Diagnostic& diagnostic);

class Loader {
public:
    /// The games must outlive the loader.
    Loader(vfs::FileSystem files, const Games& games, const StageOptions& options = {});

    const vfs::FileSystem& files() const { return files_; }
    const Games& games() const { return games_; }
    const Limits& limits() const { return files_.limits(); }
    const StageOptions& options() const { return options_; }
    const core::Workers& workers() const { return workers_; }
    core::Warnings& warnings() { return warnings_; }

    /// The format that claims a file, or an error that says what the file looks like.
    Result<const Format*> format_of(const vfs::File& file) const;
    /// Parses a file by the format that claims it.
    Result<std::unique_ptr<Document>> open(vfs::File file);
    Result<std::unique_ptr<Document>> open(std::string_view path);

    /// For a model that the host asks for.
    Result<std::shared_ptr<const Asset>> asset(std::string_view path);
    /// For one that is open already. It is kept under the name of its file.
    Result<std::shared_ptr<const Asset>> asset(Document& document);

    /// For one that the user names, on disk or else in the layers.
    Result<std::shared_ptr<const Texture>> named_texture(std::string_view file);

    /// These three are for what a file depends on. When it is missing or broken they warn once and
    /// give null. `from` may be null; textures are decoded side by side.
    std::shared_ptr<const Asset> child(std::string_view path, const vfs::Location* from);
    std::shared_ptr<const Sound> sound(std::string_view path, const vfs::Location* from);
    std::vector<std::shared_ptr<const Texture>> textures(std::span<const std::string> paths,
                                                         const vfs::Location* from);
    std::shared_ptr<const Texture> texture(std::string path, const vfs::Location* from);

    using Kind = DependencyKind;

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

    /// What `make` gave the first time that this type and key were asked for under this map.
    template <class T, class Make>
    std::shared_ptr<const T> cached(const std::string& key, const Make& make) {
        const CacheKey typed{typeid(std::shared_ptr<T>), key};
        auto found = cache_.find(typed);
        if (found == cache_.end()) {
            found = cache_.emplace(typed, std::shared_ptr<const T>{make()}).first;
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
    using CacheKey = std::pair<std::type_index, std::string>;
    Result<vfs::Location> locate(std::string_view path);
    Result<std::unique_ptr<Document>> open(const vfs::Location& location);
    Result<std::shared_ptr<const Asset>> asset(const vfs::Location& location);

    vfs::FileSystem files_;
    const Games& games_;
    StageOptions options_;
    core::Workers workers_;
    core::Warnings warnings_;
    std::map<CacheKey, std::shared_ptr<const void>> cache_;
    std::set<std::shared_ptr<const void>> kept_;
};

} // namespace diorama::asset
