#include "api/formats.hpp"

#include "api/texture_format.hpp"
#include "asset/loader.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/ecstatica/formats.hpp"
#include "games/idtech/formats.hpp"
#include "games/warcraft/formats.hpp"
#include "games/wow/formats.hpp"
#include "model/import/formats.hpp"
#include "vfs/archive.hpp"

#include <nlohmann/json.hpp>

namespace diorama::api {
namespace {

using Json = nlohmann::ordered_json;

class ArchiveFormat final : public asset::Format {
public:
    bool sniff(core::ByteView bytes) const override { return vfs::is_archive(bytes); }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        const Result<vfs::ArchiveContents> contents = vfs::list_archive(file, loader.limits());
        DIORAMA_TRY(contents);
        Json members = Json::array();
        for (const vfs::Member& member : contents->members) {
            members.push_back({{"path", core::to_utf8(member.path)},
                               {"size", member.size},
                               {"named", member.named}});
        }
        description["format"] = contents->format;
        description["counts"] = {{"files", members.size()}};
        description["members"] = std::move(members);
        return {};
    }
};

} // namespace

std::span<const asset::Format* const> formats() {
    static const ArchiveFormat archives;
    static const auto all = std::to_array<const asset::Format*>({
        &warcraft::model_format(),
        &warcraft::table_format(),
        &wow::building_format(),
        &wow::model_format(),
        &ecstatica::fant_format(),
        &idtech::map_format(),
        &idtech::native_mesh_format(),
        &importing::mesh_format(),
        &texture_format(),
        &archives,
        &idtech::script_format(),
        &idtech::decl_format(),
    });
    return all;
}

} // namespace diorama::api
