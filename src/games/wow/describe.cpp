#include "games/wow/describe.hpp"

#include "core/text.hpp"
#include "games/wow/format/manifest.hpp"
#include "games/wow/play/building.hpp"
#include "games/wow/play/doodad_fixtures.hpp"
#include "games/wow/play/doodad_skins.hpp"
#include "games/wow/play/materials.hpp"
#include "games/wow/play/side_files.hpp"

#include <algorithm>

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

    std::vector<Description::Count> counts() const {
        return {{"batches", batches}, {"vertices", vertices}, {"triangles", triangles}};
    }
};

Value::List point(glm::vec3 at) {
    const auto rounded = [](float value) {
        return std::round(static_cast<double>(value) * 100) / 100;
    };
    return {rounded(at.x), rounded(at.y), rounded(at.z)};
}

/// The middle of its box where that is between its floor and its ceiling, as in most rooms.
/// Otherwise it is over the largest triangle of its floor.
glm::vec3 center_of(const wmo::Group& group, const core::Bounds& box) {
    constexpr float eye_height = 1.7F;
    std::vector<collision::Triangle> triangles;
    for (std::size_t i = 0; i + 3 <= group.index_count(); i += 3) {
        if (group.is_whole(i)) {
            triangles.push_back({group.positions[group.index(i)],
                                 group.positions[group.index(i + 1)],
                                 group.positions[group.index(i + 2)]});
        }
    }
    const auto cast = [&](glm::vec3 from, float up) {
        collision::Ray ray{from, {0, 0, up}};
        std::optional<collision::Hit> nearest;
        for (const collision::Triangle& triangle : triangles) {
            collision::keep_nearer(collision::intersect(ray, triangle), ray, nearest);
        }
        return nearest;
    };
    const auto floor_area = [](const collision::Triangle& one) {
        return glm::cross(one[1] - one[0], one[2] - one[0]).z;
    };
    const std::optional<collision::Hit> floor = cast(box.center(), -1);
    const auto largest = std::ranges::max_element(triangles, {}, floor_area);
    if ((floor && floor->normal.z > 0 && cast(box.center(), 1)) || largest == triangles.end() ||
        floor_area(*largest) <= 0) {
        return box.center();
    }
    const glm::vec3 foot = ((*largest)[0] + (*largest)[1] + (*largest)[2]) / 3.0F;
    const std::optional<collision::Hit> ceiling = cast(foot + glm::vec3{0, 0, 0.05F}, 1);
    const float headroom = ceiling ? ceiling->distance : box.high.z - foot.z;
    return foot + glm::vec3{0, 0, std::min(eye_height, headroom / 2)};
}

Value::Record describe_cell(const Layout& layout, std::size_t index, const Tally& tally,
                            glm::vec3 center) {
    const Cell& cell = layout.graph.cells()[index];
    return {{"name",
             core::to_utf8(wmo::name_at(layout.root.group_names, layout.root.groups[index].name))},
            {"indoors", cell.indoors},
            {"batches", tally.batches},
            {"vertices", tally.vertices},
            {"triangles", tally.triangles},
            {"center", point(center)},
            {"leads_to", asset::list_of(cell.doors, [](const Door& door) { return door.beyond; })}};
}

} // namespace

void describe_building(const Layout& layout, asset::Loader& loader, Description& description) {
    const wmo::Root& root = layout.root;
    Tally all;
    std::size_t indoor_groups = 0;
    bool lightmapped = false;
    Value::List groups;
    for (std::size_t i = 0; i < root.groups.size(); ++i) {
        Tally own;
        const Cell& cell = layout.graph.cells()[i];
        glm::vec3 center = cell.bounds.center();
        if (const std::optional<wmo::Group> group = load_group(layout.location, root, i, loader)) {
            own.add(*group);
            all.add(*group);
            center = cell.indoors ? center_of(*group, cell.bounds) : center;
            lightmapped = has_lightmap(layout, i, *group, loader) || lightmapped;
        }
        indoor_groups += (root.groups[i].flags & wmo::group_flag::interior) != 0 ? 1 : 0;
        groups.emplace_back(describe_cell(layout, i, own, center));
    }
    const auto describe_set = [](const wmo::DoodadSet& set) -> Value::Record {
        return {{"name", doodad_set_name(set)}, {"doodads", set.count}};
    };
    description.version = root.version;
    description.counts = {{"groups", root.groups.size()},
                          {"indoor_groups", indoor_groups},
                          {"portals", root.portals.size()},
                          {"portal_references", root.portal_references.size()},
                          {"materials", root.materials.size()},
                          {"lights", root.lights.size()},
                          {"doodad_sets", root.doodad_sets.size()},
                          {"doodads", root.doodads.size()}};
    std::ranges::move(all.counts(), std::back_inserter(description.counts));
    Value::List materials;
    while (materials.size() < root.materials.size()) {
        materials.emplace_back(Value::Record{{"name", material_name(root, materials.size())}});
    }
    description.details = {{"has_visibility", layout.visibility.has_value()},
                           {"has_lightmap", lightmapped},
                           {"groups", std::move(groups)},
                           {"materials", std::move(materials)},
                           {"doodad_sets", asset::list_of(root.doodad_sets, describe_set)}};
}

void list_files(const wmo::Root& root, const Paths& paths, asset::Dependencies& dependencies) {
    for (std::size_t i = 0; i < root.groups.size(); ++i) {
        dependencies.add(Kind::group, paths.group(root, i));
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
    for (const auto side_path :
         {light_sources_path, lightmap_path, visibility_path, manifest_path}) {
        dependencies.add_optional(side_path(paths.from.path));
    }
}

void describe_group(const wmo::Group& group, Description& description) {
    Tally tally;
    tally.add(group);
    description.version = group.version;
    description.counts = tally.counts();
    description.counts.insert(description.counts.end(),
                              {{"uv_sets", group.uv_sets.size()},
                               {"color_sets", group.color_sets.size()},
                               {"portal_references", group.header.portal_reference_count},
                               {"doodads", group.doodads.size()}});
    description.details = {{"indoors", (group.header.flags & wmo::group_flag::interior) != 0},
                           {"has_liquid", !group.liquid.empty()}};
}

void describe_model(const m2::Model& model, Description& description) {
    const auto describe_sequence = [](const m2::Sequence& sequence) -> Value::Record {
        return {{"name", sequence_name(sequence)},
                {"start", sequence.start_ms},
                {"end", std::uint64_t{sequence.start_ms} + sequence.length_ms}};
    };
    description.version = model.version;
    description.counts = {{"sequences", model.sequences.size()},
                          {"bones", model.bones.size()},
                          {"vertices", model.vertices.size()},
                          {"triangles", model.indices.size() / 3},
                          {"batches", model.batches.size()},
                          {"textures", model.textures.size()},
                          {"particle_emitters", model.emitters.size()},
                          {"ribbon_emitters", model.ribbons.size()},
                          {"attachments", model.attachments.size()},
                          {"lights", model.lights.size()},
                          {"cameras", model.cameras.size()},
                          {"collision_triangles", model.collision_indices.size() / 3}};
    Value::List cameras;
    for (const m2::Camera& camera : model.cameras) {
        cameras.emplace_back(camera_name(camera, cameras.size()));
    }
    description.details = {{"name", core::to_utf8(model.name)},
                           {"sequences", asset::list_of(model.sequences, describe_sequence)},
                           {"attachments", asset::list_of(model.attachments, attachment_name)},
                           {"cameras", std::move(cameras)},
                           {"geosets", asset::list_of(geoset_ids_of(model), std::identity{})},
                           {"skins", skin_types(model).size()},
                           {"events", Value::List{}}};
}

} // namespace diorama::wow
