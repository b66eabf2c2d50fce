#include "api/common.hpp"

#include "api/codes.hpp"
#include "api/texture_document.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image.hpp"
#include "vfs/archive_layer.hpp"

#include <algorithm>

namespace diorama::api {
namespace {

using vfs::FileKind;

class ArchiveDocument final : public asset::Document {
public:
    ArchiveDocument(vfs::File file, asset::Loader& loader, vfs::ArchiveContents contents)
        : Document{std::move(file), loader}, contents_{std::move(contents)} {}

    std::string_view format() const override { return contents_.format; }

    Result<> describe(Description& description) override {
        const auto describe_member = [](const vfs::Member& member) -> Value::Record {
            return {{"path", member.path}, {"size", member.size}, {"named", member.named}};
        };
        if (std::ranges::any_of(contents_.members, &vfs::Member::is_name_guessed)) {
            loader().warnings().add(vfs::names_guessed(file().name));
        }
        description.counts = {{"files", contents_.members.size()}};
        description.details = {{"members", asset::list_of(contents_.members, describe_member)}};
        describe_map(description);
        return {};
    }

private:
    /// If it is one. A map that cannot be read is still an archive.
    void describe_map(Description& description) const {
        vfs::FileSystem files = loader().files();
        const Result<vfs::Archive> archive = vfs::open_archive(file().location, files);
        const auto path = archive ? files.conventions().map_in(**archive) : std::nullopt;
        if (!path) {
            return;
        }
        files.mount(*archive);
        asset::Loader inner{files, loader().games(), loader().options()};
        Description map;
        const Result<> described = inner.open(*path).and_then(
            [&](const auto& document) { return document->describe(map); });
        if (!described) {
            loader().warnings().add(core::as_warning(described.error()));
        }
        std::ranges::move(map.details, std::back_inserter(description.details));
    }

    vfs::ArchiveContents contents_;
};

Result<std::unique_ptr<asset::Document>> open_archive(vfs::File file, asset::Loader& loader) {
    Result<vfs::ArchiveContents> contents = vfs::list_archive(file, loader.files());
    DIORAMA_TRY(contents);
    return std::make_unique<ArchiveDocument>(std::move(file), loader, *std::move(contents));
}

} // namespace

std::vector<vfs::Extension> extensions(FileKind kind, std::string_view list,
                                       vfs::Preference preference) {
    std::vector<vfs::Extension> all;
    for (const std::string_view text : core::split(list, " ")) {
        all.push_back({text, kind, preference});
    }
    return all;
}

asset::Game common() {
    return {
        .formats = {{.extensions = extensions(FileKind::texture, ".blp .dds .tga .png .jpg .jpeg"),
                     .sniff = [](core::ByteView bytes) { return image::sniff(bytes).has_value(); },
                     .open = open_texture},
                    {.sniff = vfs::is_archive, .open = open_archive},
                    // Sounds are known by name, and only the mixer reads them.
                    {.extensions = extensions(FileKind::sound, ".wav .mp3 .flac .ogg"),
                     .sniff = [](core::ByteView) { return false; }}},
        .part_kinds = {asset::surface_part, asset::veil_part},
        .codes = codes(),
        .warning_rules = {{"companion-missing"},
                          {"doodad-missing"},
                          {"group-missing"},
                          {"model-missing"},
                          {"sound-missing"},
                          {"texture-missing"},
                          {"ignored"},
                          {"names-guessed"},
                          {"pool-limit"}}};
}

} // namespace diorama::api
