// Writing a building: which of the files around its root are its own to replace.
#pragma once

#include "diorama/request.hpp"
#include "games/wow/format/light_sources.hpp"
#include "games/wow/format/wmo.hpp"
#include "output/file_set.hpp"

namespace diorama::wow {

/// The root comes last, so that it never names a file that is not there yet.
class BuildingFiles {
public:
    /// As the receipt calls them.
    static constexpr std::string_view by_build = "build";
    static constexpr std::string_view by_bake = "bake";
    static constexpr std::string_view by_bake_in_place = "bake in place";

    /// Refuses a root that would replace a group, and groups that would replace another's files.
    /// `records` are the new root's, and must outlive the result.
    static Result<BuildingFiles> open(const std::string& root, const wow::wmo::Root& records,
                                      std::string_view command, const vfs::FileSystem& inputs);

    const std::string& root() const { return root_; }
    /// Under the root's folder; or in it, when that is the end of the game path already.
    std::filesystem::path place_for(const std::filesystem::path& game_path) const;
    /// Whether an earlier run wrote a file there.
    bool has_written(const std::filesystem::path& path) const;
    /// Whether this run does.
    bool has_added(const std::filesystem::path& path) const;

    /// A texture that is named after this building, and that no other may have.
    Result<> add_texture(const std::filesystem::path& path, core::ByteView bytes);
    /// A copy of a file that other buildings in the folder may use too.
    Result<> add_copy(const std::filesystem::path& path, core::ByteView bytes);
    Result<> add_group(const std::string& path, core::ByteView bytes);
    /// A table or a lightmap, which is made from the rest.
    Result<> add_derived(const std::string& path, core::ByteView bytes);
    /// One that the caller knows to hold nobody's work.
    Result<> add_other(const std::string& path, core::ByteView bytes);

    /// The lights file as it is to be: `generated`, with the edits that a user has made to the one
    /// that is there. With nothing generated, it is only the edited file, if there is one.
    Result<std::optional<wow::MergedFile<wow::LightSources>>>
    edited_lights(const std::optional<core::Bytes>& generated) const;
    /// Adds that file, and warns where the edits overrule what was generated.
    Result<> add_lights(const core::Bytes& generated, core::Warnings& warnings);

    /// Adds the root, and removes the groups and side files that only the earlier building had.
    /// Gives the paths of all that was added.
    Result<std::vector<std::string>> commit(core::ByteView root, const Observer& observer);

private:
    BuildingFiles(std::string root, const wow::wmo::Root& records, bool in_place,
                  output::FileSet files);

    /// Makes the emissions of `file`, and of the `base` that it was edited from, count in the new
    /// root's materials.
    Result<> follow_materials(core::Bytes& file, wow::LightSources& base) const;
    /// What a file that is named after the root may replace.
    output::Replaces replaced_by_part() const;

    std::string root_;
    const wow::wmo::Root& records_;
    bool in_place_;
    output::FileSet files_;
};

} // namespace diorama::wow
