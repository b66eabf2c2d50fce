#include "games/wow/describe.hpp"

#include "asset/dependencies.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/play/building.hpp"
#include "games/wow/play/materials.hpp"
#include "games/wow/play/paths.hpp"
#include "games/wow/play/side_files.hpp"

#include <nlohmann/json.hpp>

namespace diorama::wow {
namespace {

using Kind = asset::Loader::Kind;

struct Tally {
    std::size_t batches = 0;
    std::size_t vertices = 0;
    std::size_t triangles = 0;

    void add(const wmo::Group& group) {
        batches += group.batches.size();
        vertices += group.positions.size();
        triangles += group.index_count() / 3;
    }

    Json json() const {
        return {{"batches", batches}, {"vertices", vertices}, {"triangles", triangles}};
    }
};

Json point(glm::vec3 at) {
    const auto rounded = [](float value) {
        return std::round(static_cast<double>(value) * 100) / 100;
    };
    return {rounded(at.x), rounded(at.y), rounded(at.z)};
}

Json describe_cell(const Layout& layout, std::size_t index, const Tally& tally) {
    const Cell& cell = layout.graph.cells()[index];
    Json entry{{"name", core::to_utf8(
                            wmo::name_at(layout.root.group_names, layout.root.groups[index].name))},
               {"indoors", cell.indoors}};
    entry.update(tally.json());
    entry["center"] = point(cell.bounds.center());
    Json& neighbours = entry["leads_to"] = Json::array();
    for (const Door& door : cell.doors) {
        neighbours.push_back(door.beyond);
    }
    return entry;
}

} // namespace

Result<> describe_building(const vfs::File& file, asset::Loader& loader, Json& description) {
    const Result<Layout> layout = read_layout(file, loader);
    DIORAMA_TRY(layout);
    const wmo::Root& root = layout->root;
    const Paths paths{loader, file.location};
    asset::Dependencies dependencies{loader, file.location};

    Tally all;
    std::size_t indoor_groups = 0;
    bool lightmapped = false;
    Json groups = Json::array();
    for (std::size_t i = 0; i < root.groups.size(); ++i) {
        dependencies.add(Kind::group, paths.group(root, i));
        Tally own;
        if (const std::optional<wmo::Group> group = load_group(file.location, root, i, loader)) {
            own.add(*group);
            all.add(*group);
            lightmapped = has_lightmap(*layout, i, *group, loader) || lightmapped;
        }
        indoor_groups += (root.groups[i].flags & wmo::group_flag::interior) != 0 ? 1 : 0;
        groups.push_back(describe_cell(*layout, i, own));
    }
    for (const wmo::Material& material : root.materials) {
        for (const std::uint32_t field : used_textures(material)) {
            dependencies.add(Kind::texture, paths.texture(root, field));
        }
    }
    for (const wmo::Doodad& doodad : root.doodads) {
        dependencies.add(Kind::doodad, paths.doodad(root, doodad));
    }
    dependencies.add(Kind::doodad, paths.skybox(root));

    description["format"] = "wmo";
    description["version"] = root.version;
    description["has_visibility"] = layout->visibility.has_value();
    description["has_lightmap"] = lightmapped;
    description["counts"] = {{"groups", root.groups.size()},
                             {"indoor_groups", indoor_groups},
                             {"portals", root.portals.size()},
                             {"portal_references", root.portal_references.size()},
                             {"materials", root.materials.size()},
                             {"lights", root.lights.size()},
                             {"doodad_sets", root.doodad_sets.size()},
                             {"doodads", root.doodads.size()}};
    description["counts"].update(all.json());
    description["groups"] = std::move(groups);
    Json& sets = description["doodad_sets"] = Json::array();
    for (const wmo::DoodadSet& set : root.doodad_sets) {
        sets.push_back({{"name", doodad_set_name(set)}, {"doodads", set.count}});
    }
    dependencies.write(description);
    return {};
}

Result<> describe_group(const vfs::File& file, asset::Loader& loader, Json& description) {
    const Result<wmo::Group> group = wmo::read_group(file.bytes, file.name, loader.warnings());
    DIORAMA_TRY(group);
    Tally tally;
    tally.add(*group);
    description["format"] = "wmo-group";
    description["version"] = group->version;
    description["indoors"] = (group->header.flags & wmo::group_flag::interior) != 0;
    description["has_liquid"] = !group->liquid.empty();
    description["counts"] = tally.json();
    description["counts"].update({{"uv_sets", group->uv_sets.size()},
                                  {"color_sets", group->color_sets.size()},
                                  {"portal_references", group->header.portal_reference_count},
                                  {"doodads", group->doodads.size()}});
    return {};
}

Result<> describe_model(const vfs::File& file, asset::Loader& loader, Json& description) {
    const Paths paths{loader, file.location};
    asset::Dependencies dependencies{loader, file.location};
    const Result<m2::Model> model = read_m2(
        file, loader, [&](const std::string& path) { dependencies.add(Kind::companion, path); });
    DIORAMA_TRY(model);
    for (const m2::Texture& texture : model->textures) {
        dependencies.add(Kind::texture, paths.texture(texture));
    }
    description["format"] = "m2";
    description["version"] = model->version;
    description["name"] = core::to_utf8(model->name);
    description["counts"] = {{"sequences", model->sequences.size()},
                             {"bones", model->bones.size()},
                             {"vertices", model->vertices.size()},
                             {"triangles", model->indices.size() / 3},
                             {"batches", model->batches.size()},
                             {"textures", model->textures.size()},
                             {"particle_emitters", model->emitters.size()},
                             {"ribbon_emitters", model->ribbon_count},
                             {"collision_triangles", model->collision_indices.size() / 3}};
    Json& sequences = description["sequences"] = Json::array();
    for (const m2::Sequence& sequence : model->sequences) {
        sequences.push_back({{"name", sequence_name(sequence)},
                             {"start", sequence.start_ms},
                             {"end", std::uint64_t{sequence.start_ms} + sequence.length_ms}});
    }
    description["events"] = Json::array();
    dependencies.write(description);
    return {};
}

} // namespace diorama::wow
