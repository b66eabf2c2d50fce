#include "games/wow/build/building_files.hpp"

#include "core/extensions.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/format/lightmap_file.hpp"
#include "output/portable_name.hpp"
#include "platform/disk.hpp"
#include "vfs/source_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::wow {
namespace {

namespace fs = std::filesystem;
namespace wmo = wow::wmo;
using output::Replaces;

enum class Holds { nothing, root, group, other };

Holds what_is_at(const fs::path& path) {
    constexpr std::size_t enough = 32;
    if (!platform::is_file(path)) {
        return Holds::nothing;
    }
    const Result<vfs::SourceFile> file = vfs::SourceFile::open(path, core::text_of(path));
    const Result<core::Bytes> start =
        file.and_then([&](const vfs::SourceFile& open) { return open.read(0, enough); });
    if (!start || !wmo::is_wmo(*start)) {
        return Holds::other;
    }
    return wmo::is_group(*start) ? Holds::group : Holds::root;
}

Diagnostic refusal(const fs::path& path, std::string_view what,
                   std::string advice = "choose another name or folder") {
    return core::caller_error(
        "output-taken", core::text_of(path),
        fmt::format("the output would overwrite this file, which is {}", what), std::move(advice));
}

/// A group file goes with the root that it is named after. Without that root it is nobody's, unless
/// the receipt knows it.
Result<> check_names(const std::string& root, std::size_t groups, const output::Receipt& receipt,
                     const output::Gate& gate) {
    const Holds at_root = what_is_at(core::path_of(root));
    DIORAMA_TRY(gate.admit(core::path_of(root)));
    if (at_root == Holds::group) {
        return refusal(core::path_of(root), "a group of another building");
    }
    for (std::size_t i = 0; i < groups; ++i) {
        const fs::path path = core::path_of(wmo::group_path(root, i));
        const Holds there = what_is_at(path);
        DIORAMA_TRY(gate.admit(path));
        if (there == Holds::root) {
            return refusal(path, "the root of another building");
        }
        const bool is_ours =
            there == Holds::nothing ||
            (at_root == Holds::root && (there == Holds::group || receipt.lists(path))) ||
            receipt.lists(path, output::digest_of(path).value_or(0));
        if (!is_ours) {
            return refusal(path, "no part of a building of this name",
                           "move the file away, or choose another name or folder");
        }
    }
    return {};
}

/// The root of another building in the folder that has written this file.
std::optional<fs::path> other_owner(const fs::path& root, const fs::path& file) {
    const fs::path folder = platform::absolute(root).parent_path();
    for (const auto& [name, type] : platform::list_folder(folder).entries) {
        const fs::path other = (folder / core::path_of(name)).replace_extension();
        if (name.ends_with(".files") && what_is_at(other) == Holds::root) {
            if (const auto receipt = output::Receipt::open(other);
                receipt && receipt->lists(file)) {
                return other.filename();
            }
        }
    }
    return std::nullopt;
}

/// The material of `now` that has the texture of one of `before`; of several, the likest.
std::optional<std::size_t> same_material(const wmo::Root& before, std::size_t index,
                                         const wmo::Root& now) {
    const auto texture = [](const wmo::Root& root, std::size_t i) {
        return core::stem_of(wmo::name_at(root.texture_names, root.materials[i].first_texture));
    };
    std::optional<std::size_t> best;
    int best_likeness = 0;
    for (std::size_t i = 0; index < before.materials.size() && i < now.materials.size(); ++i) {
        const int likeness = 1 + (before.materials[index].flags == now.materials[i].flags ? 2 : 0) +
                             (i == index ? 1 : 0);
        if (likeness > best_likeness && texture(before, index) == texture(now, i)) {
            best = i;
            best_likeness = likeness;
        }
    }
    return best;
}

} // namespace

BuildingFiles::BuildingFiles(std::string root, const wmo::Root& records, bool in_place,
                             output::FileSet files)
    : root_{std::move(root)}, records_{records}, in_place_{in_place}, files_{std::move(files)} {}

Result<BuildingFiles> BuildingFiles::open(const std::string& root, const wmo::Root& records,
                                          std::string_view command, const vfs::FileSystem& inputs) {
    Result<output::Receipt> receipt = output::Receipt::open(core::path_of(root));
    DIORAMA_TRY(receipt);
    const output::Gate gate{inputs};
    const bool in_place = command == by_bake_in_place;
    DIORAMA_TRY(in_place ? Result<>{} : check_names(root, records.groups.size(), *receipt, gate));
    return BuildingFiles{root, records, in_place,
                         output::FileSet{gate, *std::move(receipt), std::string{command}}};
}

Replaces BuildingFiles::replaced_by_part() const {
    return in_place_ ? Replaces::input : Replaces::anything;
}

fs::path BuildingFiles::place_for(const fs::path& game_path) const {
    const std::string folder =
        core::text_of(core::normal(platform::absolute(core::path_of(root_))).parent_path());
    const bool is_there = core::lower_case(folder).ends_with(
        '/' + core::lower_case(core::text_of(game_path.parent_path())));
    return output::below(core::path_of(root_).parent_path(),
                         core::text_of(is_there ? game_path.filename() : game_path));
}

bool BuildingFiles::has_written(const fs::path& path) const {
    return platform::exists(path) && files_.earlier().lists(path);
}

bool BuildingFiles::has_added(const fs::path& path) const {
    return std::ranges::count(files_.paths(), core::text_of(path)) > 0;
}

Result<> BuildingFiles::add_texture(const fs::path& path, core::ByteView bytes) {
    const bool is_unknown = platform::exists(path) && !files_.earlier().lists(path);
    if (const std::optional<fs::path> owner =
            is_unknown ? other_owner(core::path_of(root_), path) : std::nullopt) {
        return refusal(path, "a texture of " + core::text_of(*owner),
                       "choose another name, folder or --game-path");
    }
    return add_copy(path, bytes);
}

Result<> BuildingFiles::add_copy(const fs::path& path, core::ByteView bytes) {
    return files_.add(path, bytes, Replaces::own);
}

Result<> BuildingFiles::add_group(const std::string& path, core::ByteView bytes) {
    return files_.add(core::path_of(path), bytes, replaced_by_part());
}

Result<> BuildingFiles::add_derived(const std::string& path, core::ByteView bytes) {
    return files_.add(core::path_of(path), bytes, Replaces::input);
}

Result<> BuildingFiles::add_other(const std::string& path, core::ByteView bytes) {
    return files_.add(core::path_of(path), bytes, Replaces::anything);
}

Result<> BuildingFiles::follow_materials(core::Bytes& file, wow::LightSources& base) const {
    const std::string path = wow::light_sources_path(root_);
    core::Warnings of_the_old_root;
    const Result<core::Bytes> old_root = vfs::read_whole(core::path_of(root_));
    const Result<wmo::Root> before = old_root.and_then(
        [&](const core::Bytes& bytes) { return wmo::read_root(bytes, root_, of_the_old_root); });
    if (!before || !files_.earlier().unfinished().empty()) {
        return {};
    }
    const Result<wow::LightSources> edited = wow::read_light_sources(file, path);
    DIORAMA_TRY(edited);
    const auto is_gone = [&](const wow::Emission& one) {
        return one.material < before->materials.size() &&
               !same_material(*before, one.material, records_);
    };
    for (const wow::Emission& one : edited->emissions) {
        if (is_gone(one) && std::ranges::count(base.emissions, one) == 0) {
            return refusal(core::path_of(path),
                           fmt::format("edited to make material {} glow, and that material is gone",
                                       one.material),
                           "take that emission out of the file, and run this again");
        }
    }
    wow::LightSources renumbered = *edited;
    for (wow::LightSources* sources : {&base, &renumbered}) {
        std::erase_if(sources->emissions, is_gone);
        for (wow::Emission& one : sources->emissions) {
            one.material = same_material(*before, one.material, records_).value_or(one.material);
        }
    }
    auto rewritten = wow::merge_light_sources(file, path, *edited, renumbered);
    DIORAMA_TRY(rewritten);
    file = std::move(rewritten->bytes);
    return {};
}

Result<std::optional<wow::MergedFile<wow::LightSources>>>
BuildingFiles::edited_lights(const std::optional<core::Bytes>& generated) const {
    const std::string path = wow::light_sources_path(root_);
    const std::string_view base = files_.earlier().text_of(core::path_of(path));
    if (!platform::exists(core::path_of(path))) {
        return std::nullopt;
    }
    Result<core::Bytes> present = vfs::read_whole(core::path_of(path));
    DIORAMA_TRY(present);
    if (core::as_text(*present) == base || *present == generated || (base.empty() && !generated)) {
        return std::nullopt;
    }
    // With no record of what it was made from, only a file that says the same can be kept.
    const core::ByteView before = base.empty() ? core::ByteView{*generated} : core::as_bytes(base);
    Result<wow::LightSources> was = wow::read_light_sources(before, path);
    const Result<wow::LightSources> now =
        generated ? wow::read_light_sources(*generated, path) : was;
    if (!was || !now) {
        return (was ? now : was).error();
    }
    if (!base.empty() && generated) {
        DIORAMA_TRY(follow_materials(*present, *was));
    }
    auto merged = wow::merge_light_sources(*present, path, *was, *now);
    DIORAMA_TRY(merged);
    if (base.empty() && write_light_sources(merged->contents) != write_light_sources(*now)) {
        return refusal(core::path_of(path), "different, and may hold edits",
                       "move it away, run this again, and copy any edits into the new one");
    }
    return std::optional{*std::move(merged)};
}

Result<> BuildingFiles::add_lights(const core::Bytes& generated, core::Warnings& warnings) {
    const std::string path = wow::light_sources_path(root_);
    const auto edited = edited_lights(generated);
    DIORAMA_TRY(edited);
    if (*edited && !(*edited)->conflicts.empty()) {
        warnings.add(
            core::warning("edit-overrules", {path},
                          fmt::format("its edits were kept where the source has changed too: {}",
                                      fmt::join((*edited)->conflicts, ", ")),
                          "delete the file to take the source's lights as they are"));
    }
    files_.record_text(core::path_of(path), core::to_utf8(core::decode_text(generated)));
    return add_other(path, *edited ? (*edited)->bytes : generated);
}

Result<std::vector<std::string>> BuildingFiles::commit(core::ByteView root,
                                                       const Observer& observer) {
    for (std::size_t i = records_.groups.size();
         platform::exists(core::path_of(wmo::group_path(root_, i))); ++i) {
        files_.drop(core::path_of(wmo::group_path(root_, i)));
    }
    if (std::ranges::count(files_.paths(), wow::lightmap_path(root_)) == 0) {
        files_.drop(core::path_of(wow::lightmap_path(root_)));
    }
    Result<> written = files_.add(core::path_of(root_), root, replaced_by_part());
    if (written = written ? files_.commit() : written; !written) {
        return written.error();
    }
    std::ranges::for_each(files_.take_notes(), observer.warn);
    return files_.paths();
}

} // namespace diorama::wow
