#include "vfs/pick.hpp"

#include "core/extensions.hpp"
#include "core/listing.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/path.hpp"
#include "vfs/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama::vfs {
namespace {

using Extensions = std::span<const std::string_view>;

constexpr std::size_t most_archives_searched = 64;
constexpr std::size_t most_choices_shown = 40;

constexpr auto model_extensions = std::to_array<std::string_view>({".mdx", ".mdl"});
constexpr auto map_extensions = std::to_array<std::string_view>({".map"});
constexpr auto mesh_extensions =
    std::to_array<std::string_view>({".glb", ".gltf", ".fbx", ".obj", ".lwo", ".ase", ".md5mesh"});

/// An unnamed member's extension comes from its first bytes. macOS adds a "._" twin to each file.
bool has_extension(const Member& member, Extensions extensions) {
    return std::ranges::count(extensions, core::lower_case(extension_of(member.path))) != 0 &&
           !file_name_of(member.path).starts_with("._");
}

bool is_portrait(std::string_view path) {
    return core::lower_case(core::without_extension(path)).ends_with("portrait");
}

/// Finds the models of an archive; where it has none, those of the archives within it.
class ModelSearch {
public:
    explicit ModelSearch(const Limits& limits) : limits_{limits} {}

    /// As paths that `pick` takes.
    std::vector<std::string> models;
    /// Why the first archive that could not be searched was not.
    std::optional<Diagnostic> obstacle;

    /// Maps count only where there is no game's model, and ordinary meshes where there is no map.
    void run(const Archive& archive, std::size_t depth) {
        for (const Extensions kind :
             std::array<Extensions, 3>{model_extensions, map_extensions, mesh_extensions}) {
            if (models.empty()) {
                wanted_ = kind;
                opened_ = 0;
                look_in(archive, "", depth);
            }
        }
    }

private:
    void look_in(const Archive& archive, const std::string& prefix, std::size_t depth) {
        const std::vector<Member> members = archive->contents().members;
        const std::size_t known = models.size();
        for (const Member& member : members) {
            if (has_extension(member, wanted_)) {
                models.push_back(prefix + member.path);
            }
        }
        if (models.size() > known || depth >= deepest_nesting) {
            return;
        }
        for (const Member& member : members) {
            if (!has_extension(member, archive_extensions) || ++opened_ > most_archives_searched) {
                continue;
            }
            const auto inner = open_if_archive({archive, member.path}, limits_);
            if (inner && *inner) {
                look_in(*inner, prefix + member.path + '/', depth + 1);
            } else if (!inner && !obstacle) {
                obstacle = inner.error();
            }
        }
    }

    const Limits& limits_;
    Extensions wanted_;
    std::size_t opened_ = 0;
};

Result<std::string> only_model(const Archive& archive, std::size_t depth, const Limits& limits) {
    ModelSearch search{limits};
    search.run(archive, depth);
    std::vector<std::string>& models = search.models;
    if (models.empty()) {
        return search.obstacle.value_or(core::error("archive-no-model", {archive->name()},
                                                    "the archive holds no model",
                                                    "'diorama info' lists what it does hold"));
    }
    if (!std::ranges::all_of(models, is_portrait)) {
        std::erase_if(models, is_portrait);
    }
    if (models.size() == 1) {
        return models.front();
    }
    std::ranges::sort(models);
    return core::caller_error("archive-many-models", archive->name(),
                              fmt::format("the archive holds {} models: {}", models.size(),
                                          core::some_of(models, most_choices_shown)),
                              "choose one with --member PATH");
}

/// The member itself, or else the file that its path leads through; `path` keeps what is left.
std::optional<Location> next_on_path(const std::shared_ptr<const Layer>& archive, std::string& path,
                                     bool prefer_hd) {
    if (auto whole = search({&archive, 1}, {path, typed_alternatives(path)}, prefer_hd)) {
        path.clear();
        return whole;
    }
    for (auto slash = path.find('/'); slash != std::string::npos;
         slash = path.find('/', slash + 1)) {
        if (auto spelling = archive->find(path.substr(0, slash))) {
            path.erase(0, slash + 1);
            return Location{archive, *std::move(spelling)};
        }
    }
    return std::nullopt;
}

Diagnostic no_such_member(const Archive& archive, std::string_view path) {
    return core::error("member-missing", {archive->name()},
                       fmt::format("the archive has no member '{}'", core::to_utf8(path)),
                       "'diorama info' lists its members");
}

} // namespace

Result<Pick> pick(Archive archive, std::string_view member, const Limits& limits, bool prefer_hd,
                  SharedFiles* shared) {
    std::string path = clean(member).text;
    if (path.empty() != member.empty()) {
        return no_such_member(archive, member);
    }
    Pick picked;
    while (picked.archives.size() < deepest_nesting) {
        picked.archives.push_back(archive);
        if (path.empty()) {
            auto model = only_model(archive, picked.archives.size(), limits);
            DIORAMA_TRY(model);
            path = *std::move(model);
        }
        const std::string wanted = path;
        const std::optional<Location> next = next_on_path(archive, path, prefer_hd);
        if (!next) {
            return no_such_member(archive, wanted);
        }
        const auto inner = open_if_archive(*next, limits, shared);
        DIORAMA_TRY(inner);
        if (!*inner) {
            picked.location = *next;
            return path.empty() ? Result<Pick>{std::move(picked)} : no_such_member(archive, wanted);
        }
        archive = *inner;
    }
    return core::error("archive-too-deep", {archive->name()},
                       fmt::format("archives are nested more than {} deep", deepest_nesting),
                       "unpack the outer ones first");
}

} // namespace diorama::vfs
