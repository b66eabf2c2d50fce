#include "vfs/pick.hpp"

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

constexpr std::size_t most_archives_searched = 64;
constexpr std::size_t most_choices_shown = 40;

/// macOS adds a file that starts with "._" beside each real one.
bool is_real(const Member& member) {
    return !file_name_of(member.path).starts_with("._");
}

bool is_named_as_archive(const Member& member) {
    return std::ranges::count(archive_extensions, core::lower_case(extension_of(member.path))) != 0;
}

/// Finds the models of an archive; where it has none, those of the archives within it.
class ModelSearch {
public:
    explicit ModelSearch(const FileSystem& files) : files_{files} {}

    /// As paths that `pick` takes.
    std::vector<std::string> models;
    /// Why the first archive that could not be searched was not.
    std::optional<Diagnostic> obstacle;

    void run(const Archive& archive, std::size_t depth) {
        for (const Preference kind : {Preference::game_model, Preference::map, Preference::mesh}) {

            if (models.empty()) {
                wanted_ = kind;
                opened_ = 0;
                look_in(archive, "", depth);
            }
        }
    }

private:
    void look_in(const Archive& archive, const std::string& prefix, std::size_t depth) {
        if (const std::optional<std::string> map = files_.conventions().map_in(*archive)) {
            models.push_back(prefix + *map);
            return;
        }
        const std::vector<Member> members = archive->contents().members;
        const std::size_t known = models.size();
        for (const Member& member : members) {
            if (is_real(member) && files_.conventions().is_map_file(member.path)) {
                models.push_back(prefix + member.path);
            }
        }
        if (models.size() > known) {
            return;
        }
        for (const Member& member : members) {
            // An unnamed member's extension comes from its first bytes.
            if (is_real(member) &&
                files_.conventions().extension_of(member.path).preference == wanted_) {
                models.push_back(prefix + member.path);
            }
        }
        if (models.size() > known || depth >= deepest_nesting) {
            return;
        }
        for (const Member& member : members) {
            if (!is_real(member) || !is_named_as_archive(member) ||
                ++opened_ > most_archives_searched) {
                continue;
            }
            const auto inner = open_if_archive({archive, member.path}, files_);
            if (inner && *inner) {
                look_in(*inner, prefix + member.path + '/', depth + 1);
            } else if (!inner && !obstacle) {
                obstacle = inner.error();
            }
        }
    }

    const FileSystem& files_;
    Preference wanted_ = Preference::game_model;
    std::size_t opened_ = 0;
};

Result<std::string> only_model(const Archive& archive, std::size_t depth, const FileSystem& files) {
    ModelSearch search{files};
    search.run(archive, depth);
    std::vector<std::string>& models = search.models;
    if (models.empty()) {
        return search.obstacle.value_or(core::error("archive-no-model", {archive->name()},
                                                    "the archive holds no model",
                                                    "'diorama info' lists what it does hold"));
    }
    const auto is_accessory = [&](const std::string& path) {
        return files.conventions().is_accessory(path);
    };
    if (!std::ranges::all_of(models, is_accessory)) {
        std::erase_if(models, is_accessory);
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
                                     const FileSystem& files) {
    if (auto whole =
            search({&archive, 1}, {path, files.conventions().alternatives_to(path)}, files)) {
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
    const bool may_be_misread =
        !core::is_ascii(path) &&
        std::ranges::any_of(archive->contents().members, &Member::is_name_guessed);
    return core::error("member-missing", {archive->name()},
                       fmt::format("the archive has no member '{}'", core::to_utf8(path)),
                       may_be_misread ? "its names are not Unicode, so name their code page with "
                                        "--encoding"
                                      : "'diorama info' lists its members");
}

} // namespace

Result<Pick> pick(Archive archive, std::string_view member, const FileSystem& files,
                  SharedFiles* shared) {
    std::string path = clean(member).text;
    if (path.empty() != member.empty()) {
        return no_such_member(archive, member);
    }
    Pick picked;
    while (picked.archives.size() < deepest_nesting) {
        picked.archives.push_back(archive);
        if (path.empty()) {
            auto model = only_model(archive, picked.archives.size(), files);
            DIORAMA_TRY(model);
            path = *std::move(model);
        }
        const std::string wanted = path;
        const std::optional<Location> next = next_on_path(archive, path, files);
        if (!next) {
            return no_such_member(archive, wanted);
        }
        const auto inner = open_if_archive(*next, files, shared);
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
