#include "games/wow/build/reassemble.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/build/doodads.hpp"
#include "games/wow/build/exported_walls.hpp"
#include "games/wow/build/floors.hpp"
#include "games/wow/build/game_materials.hpp"
#include "games/wow/build/group_file.hpp"
#include "games/wow/build/lights.hpp"
#include "games/wow/build/materials.hpp"
#include "games/wow/build/names.hpp"
#include "games/wow/build/revise.hpp"
#include "games/wow/play/extras.hpp"
#include "games/wow/play/group_look.hpp"
#include "model/clips.hpp"
#include "model/flatten.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// In yards. What has moved less has only been through another program.
constexpr float tolerance = 1e-3F;

bool are_near(const glm::mat4& a, const glm::mat4& b, float reach = tolerance) {
    return std::ranges::all_of(std::array{0, 1, 2, 3},
                               [&](int i) { return glm::distance(a[i], b[i]) < reach; });
}

bool holds_records(const model::Node& node) {
    return node.extras.contains(extra::format_version) ||
           base_name(node.name) == extra::records_node;
}

/// What is not hexadecimal ends it, and the reader then says that the records are cut off.
core::Bytes from_hexadecimal(std::string_view text) {
    core::Bytes bytes;
    for (std::size_t i = 0; i + 1 < text.size(); i += 2) {
        const char* const end = &text[i] + 2;
        if (std::from_chars(&text[i], end, bytes.emplace_back(), 16).ptr != end) {
            bytes.pop_back();
            break;
        }
    }
    return bytes;
}

Result<Draft> read_records(const model::Extras& extras, std::string_view file,
                           core::Warnings& warnings) {
    const std::optional<std::uint32_t> version = number_in(extras, extra::format_version);
    if (!version) {
        return core::error(
            "extras-missing", {file},
            "it was exported from a building, but has lost its extras, which hold "
            "the groups, portals, doodads and light",
            fmt::format("export it again with Include > Custom Properties; or, to find "
                        "its rooms anew, delete the object \"{}\"",
                        extra::records_node));
    }
    if (*version > extra::version) {
        return core::error(
            "unknown-version", {file},
            fmt::format("its extras of version {} are from a newer Diorama", *version));
    }
    const auto place = [&](std::string_view key) { return fmt::format("{}, extra {}", file, key); };
    Result<wmo::Root> root = wmo::read_root(from_hexadecimal(text_in(extras, extra::root_records)),
                                            place(extra::root_records), warnings);
    DIORAMA_TRY(root);
    std::vector<wmo::Group> groups;
    while (groups.size() < root->groups.size()) {
        const std::string key = extra::group_records(groups.size());
        if (!extras.contains(key)) {
            return core::error(
                "missing-group", {file},
                fmt::format("group {} was missing when it was exported", groups.size()),
                "export the building again with all of its groups beside it");
        }
        Result<wmo::Group> group =
            wmo::read_group(from_hexadecimal(text_in(extras, key)), place(key), warnings);
        DIORAMA_TRY(group);
        groups.push_back(*std::move(group));
    }
    std::optional<LightSources> lights;
    if (extras.contains(extra::lights_file)) {
        const std::string text = text_in(extras, extra::lights_file);
        Result<LightSources> read =
            read_light_sources(core::as_bytes(text), place(extra::lights_file));
        DIORAMA_TRY(read);
        lights = *std::move(read);
    }
    return draft_of(*std::move(root), std::move(groups), std::move(lights));
}

class Assembler {
public:
    Assembler(const Source& source, Project& project, Draft& draft, core::Warnings& warnings)
        : model_{source.model}, project_{project}, draft_{draft}, root_{draft.building.root},
          to_building_{to_building(model_, project)}, matrices_{model::matrices_of(model_.nodes)},
          materials_{source, project, draft.building},
          report_{source.file, warnings, draft.building.layout.marks} {
        for (glm::mat4& matrix : matrices_) {
            matrix = to_building_ * matrix;
            // So that what has not moved keeps its very numbers.
            matrix = are_near(matrix, glm::mat4{1}, 1e-5F) ? glm::mat4{1} : matrix;
        }
        has_markers_ = !marked(extra::markers, 1).empty();
    }

    Result<> take_walls(const core::Workers& workers) {
        if (has_markers_) {
            std::erase_if(draft_.triangles, [](const auto& one) { return !one.facet.material; });
        }
        std::vector<std::size_t> exported;
        std::vector<std::size_t> added;
        nearby_light_.resize(draft_.groups.size());
        for (std::size_t node = 0; node < model_.nodes.size(); ++node) {
            if (model_.nodes[node].extras.contains(extra::face_flags) && group_of(node)) {
                exported.push_back(node);
                for (const model::Surface& surface : surfaces_of(node)) {
                    nearby_light_[*group_of(node)].add(surface, model_.nodes[node].extras);
                }
            } else if (is_new(node)) {
                added.push_back(node);
            }
        }
        for (const std::size_t node : exported) {
            DIORAMA_TRY(add_object(node, *group_of(node)));
        }
        const Floors floors{draft_};
        for (const std::size_t node : added) {
            DIORAMA_TRY(add_object(
                node, group_of(node).value_or(floors.group_near(middle_of_object(node)))));
        }
        for (Draft::Group& group : draft_.groups) {
            group.is_changed = true;
        }
        TextureFiles none;
        materials_.finish(workers, none);
        return {};
    }

    /// Their names, and whether they are indoors.
    void take_groups() {
        std::vector<Project::Group> edits;
        for (const auto& [number, node] : marked(extra::group, draft_.groups.size())) {
            const model::Node& holder = model_.nodes[node];
            const std::optional<std::string> indoor = after("indoor", holder.name);
            const std::optional<std::string> name = indoor ? indoor : after("outdoor", holder.name);
            if (holder.mesh || !name || is_edited(number, edits) ||
                is_edited(number, project_.groups)) {
                continue;
            }
            const bool is_renamed = *name != base_name(draft_.name_of(number));
            if (is_renamed || indoor.has_value() != draft_.is_indoor(number)) {
                edits.push_back({.name = is_renamed ? *name : "",
                                 .indoor = indoor.has_value(),
                                 .numbers = {number}});
            }
        }
        project_.groups.insert(project_.groups.end(), edits.begin(), edits.end());
    }

    /// One that was copied is a new one, and so is one that a new object's name asks for.
    void take_doodads(std::vector<Doodad> named) {
        const std::vector<Doodad> stored = std::exchange(draft_.building.layout.doodads, {});
        UniqueNames names;
        std::set<std::size_t> seen;
        for (const auto& [number, node] : marked(extra::doodad, stored.size())) {
            Doodad doodad = stored[number];
            doodad.name = names.from(doodad.name);
            doodad.record = seen.insert(number).second ? doodad.record : std::nullopt;
            const model::Extras& extras = model_.nodes[node].extras;
            doodad.model =
                extras.contains(extra::model) ? text_in(extras, extra::model) : doodad.model;
            doodad.set = extras.contains(extra::set) ? text_in(extras, extra::set) : doodad.set;
            glm::mat4 was = transform_of(root_.doodads[number]);
            const bool has_moved = glm::distance(was[3], matrices_[node][3]) >= tolerance;
            was[3] = matrices_[node][3];
            if (!are_near(was, matrices_[node])) {
                place(doodad, matrices_[node]);
            }
            doodad.position = has_moved ? glm::vec3{was[3]} : stored[number].position;
            draft_.building.layout.doodads.push_back(std::move(doodad));
        }
        std::ranges::move(named, std::back_inserter(draft_.building.layout.doodads));
    }

    void take_lights(const std::vector<LightSource>& added) {
        std::vector<LightSource>& lights = draft_.building.layout.lights;
        const std::multimap<std::size_t, std::size_t> nodes =
            marked(extra::light, root_.lights.size());
        UniqueNames names;
        for (const LightSource& light : std::exchange(lights, {})) {
            const std::optional<std::size_t> record = record_for(light, root_);
            if (!record) {
                lights.push_back(light);
                continue;
            }
            for (auto [one, end] = nodes.equal_range(*record); one != end; ++one) {
                lights.push_back(light);
                lights.back().name = names.from(light.name);
                follow(one->second, lights.back().position);
            }
        }
        lights.insert(lights.end(), added.begin(), added.end());
    }

    void take_fogs_and_liquids() {
        for (const auto& [number, node] : marked(extra::fog, root_.fogs.size())) {
            follow(node, root_.fogs[number].center);
        }
        const auto liquids = marked(extra::liquid, draft_.groups.size());
        for (std::size_t i = 0; i < draft_.groups.size(); ++i) {
            wmo::Group& group = draft_.building.groups[i];
            glm::vec3 step{0};
            if (const auto node = liquids.find(i); node != liquids.end()) {
                follow(node->second, step);
                wmo::move_liquid(group, step);
            } else if (!std::exchange(group.liquid, {}).empty()) {
                group.header.liquid = wmo::GroupHeader::no_liquid;
            }
        }
    }

    /// A copy of one is a new one, which finds its own groups.
    void take_portals() {
        const auto nodes = marked(extra::portal, root_.portals.size());
        for (std::size_t i = root_.portals.size(); has_markers_ && i-- > 0;) {
            auto [one, end] = nodes.equal_range(i);
            if (one == end) {
                project_.removed_portals.push_back(
                    collision::bounds_of(draft_.outline_of(i)).center());
                continue;
            }
            reshape_portal(i, points_of(one->second));
            while (++one != end) {
                const Polygon points = points_of(one->second);
                project_.portals.push_back(
                    {model_.nodes[one->second].name, {points.begin(), points.end()}, false});
            }
        }
    }

    /// Flattened, and without the triangles of all that was exported.
    model::Model additions() const {
        model::Model rest{.meshes = model_.meshes,
                          .materials = model_.materials,
                          .lights = model_.lights,
                          .nodes = model_.nodes,
                          .skins = model_.skins,
                          .metres_per_unit = model_.metres_per_unit};
        for (std::size_t node = 0; node < rest.nodes.size(); ++node) {
            if (!is_new(node)) {
                rest.nodes[node].mesh.reset();
            }
        }
        return model::flatten(std::move(rest));
    }

private:
    static bool is_edited(std::size_t group, const std::vector<Project::Group>& edits) {
        return std::ranges::any_of(
            edits, [&](const auto& one) { return std::ranges::count(one.numbers, group) > 0; });
    }

    /// The nodes that stand for things of a kind, by the number of the thing.
    std::multimap<std::size_t, std::size_t> marked(const char* kind, std::size_t count) const {
        std::multimap<std::size_t, std::size_t> nodes;
        for (std::size_t node = 0; node < model_.nodes.size(); ++node) {
            if (const auto number = number_in(model_.nodes[node].extras, kind);
                number && *number < count) {
                nodes.emplace(*number, node);
            }
        }
        return nodes;
    }

    bool is_new(std::size_t node) const {
        const model::Node& own = model_.nodes[node];
        const auto has = [&](const char* key) { return own.extras.contains(key); };
        return own.mesh && !(has(extra::face_flags) && group_of(node)) &&
               std::ranges::none_of(
                   std::array{extra::doodad, extra::portal, extra::liquid, extra::ignored}, has);
    }

    /// That of the highest node above it that has one, so that an object goes where it is parented.
    std::optional<std::size_t> group_of(std::size_t node) const {
        std::optional<std::size_t> group;
        for (std::optional at{node}; at; at = model_.nodes[*at].parent) {
            const auto number = number_in(model_.nodes[*at].extras, extra::group);
            group = number && *number < draft_.groups.size() ? *number : group;
        }
        return group;
    }

    void follow(std::size_t node, glm::vec3& position) const {
        const glm::vec3 now{matrices_[node][3]};
        position = glm::distance(now, position) >= tolerance ? now : position;
    }

    std::vector<model::Surface> surfaces_of(std::size_t node) const {
        const std::optional<std::size_t> mesh = model_.nodes[node].mesh;
        std::vector<model::Surface> surfaces =
            mesh ? model_.meshes[*mesh].surfaces : std::vector<model::Surface>{};
        for (model::Surface& surface : surfaces) {
            model::transform(surface, matrices_[node]);
        }
        return surfaces;
    }

    Polygon points_of(std::size_t node) const {
        Polygon points;
        for (const model::Surface& surface : surfaces_of(node)) {
            for (const std::uint32_t index : surface.indices) {
                points.emplace_back(surface.vertices[index].position);
            }
        }
        return points;
    }

    glm::vec3 middle_of_object(std::size_t node) const {
        return bounds_of(points_of(node)).center();
    }

    Result<> add_object(std::size_t node, std::size_t group) {
        const model::Node& own = model_.nodes[node];
        const bool indoor = draft_.is_indoor(group);
        const bool is_drawn = own.extras.contains(extra::batch_class) || is_new(node);
        const Surroundings surroundings{
            root_, indoor, number_in(own.extras, extra::batch_class) == 0U, nearby_light_[group]};
        const std::size_t object = is_new(node) ? draft_.objects.size() : group;
        if (is_new(node)) {
            draft_.objects.push_back(own.name);
        }
        for (const model::Surface& surface : surfaces_of(node)) {
            const model::Material& look = model_.materials[surface.material];
            check_carriers(own, surface);
            std::optional<std::size_t> material;
            if (is_drawn && !is_unseen(own.name)) {
                const bool two_sided = look.two_sided && !look.extras.contains(extra::flags);
                const Result<std::size_t> added =
                    materials_.add(surface.material, two_sided ? wmo::Material::two_sided : 0);
                DIORAMA_TRY(added);
                material = *added;
            }
            for (Facet& facet : facets_of(surface, look, own.extras, surroundings)) {
                facet.material = material;
                facet.flags = is_drawn && !material ? wmo::Face::collision : facet.flags;
                draft_.add_triangle(facet, group, object);
            }
        }
        return {};
    }

    void check_carriers(const model::Node& node, const model::Surface& surface) const {
        const std::optional<std::uint32_t> first = number_in(node.extras, extra::carriers);
        const std::size_t home = number_in(node.extras, extra::group).value_or(SIZE_MAX);
        if (first && node.extras.contains(extra::batch_class) && home < draft_.groups.size() &&
            1 + surface.more_uv_sets.size() <
                *first + extra::carrier_count(draft_.groups[home].channels)) {
            report_.warn("colors-lost",
                         fmt::format("\"{}\" has lost UV maps that carried its painted light or "
                                     "the blend of its layers",
                                     node.name),
                         "keep all of its UV maps; Blender holds only eight, so edit a wall that "
                         "has more by a project");
        }
    }

    /// Whether a new object's name keeps it from being drawn, so that it needs no material.
    bool is_unseen(const std::string& name) const {
        return std::ranges::any_of(project_.faces, [&](const Project::Faces& edit) {
            return (edit.role == Role::ignored || edit.role == Role::collision) &&
                   std::ranges::any_of(edit.triangles, [&](const Selection& one) {
                       return one.object == name && one.at.empty() && !one.within &&
                              one.material.empty();
                   });
        });
    }

    void reshape_portal(std::size_t portal, const Polygon& points) {
        const std::vector<glm::vec3> corners = draft_.outline_of(portal);
        const auto is_a_corner = [&](Point point) {
            return std::ranges::any_of(
                corners, [&](Point one) { return glm::distance(one, point) < tolerance; });
        };
        if (std::ranges::all_of(points, is_a_corner)) {
            return;
        }
        Point normal{0};
        for (auto first = points.begin(); first != points.end(); first += 3) {
            normal += area_vector({first, first + 3});
        }
        const Plane plane = Plane::through(middle_of(points), glm::normalize(normal));
        if (const Polygon outline =
                glm::length(normal) > 0 ? hull_of(points, plane, tolerance) : Polygon{};
            !outline.empty()) {
            draft_.move_portal(portal, outline, plane);
        }
    }

    const model::Model& model_;
    Project& project_;
    Draft& draft_;
    wmo::Root& root_;
    glm::mat4 to_building_;
    std::vector<glm::mat4> matrices_; ///< From each node to the building.
    MaterialTable materials_;
    Report report_;
    bool has_markers_ = false;
    std::vector<NearbyLight> nearby_light_; ///< By group.
};

} // namespace

bool is_exported(const model::Model& model) {
    return std::ranges::any_of(model.nodes, holds_records);
}

Result<Draft> reassemble(const Source& source, Project& project, const core::Workers& workers,
                         core::Warnings& warnings) {
    const model::Node& records = *std::ranges::find_if(source.model.nodes, holds_records);
    Result<Draft> draft = read_records(records.extras, source.file, warnings);
    if (!draft || draft->groups.empty()) {
        return draft;
    }
    Assembler assembler{source, project, *draft, warnings};
    const model::Model additions = assembler.additions();
    const glm::mat4 transform = to_building(source.model, project);
    project = with_named_edits(std::move(project), additions, transform);
    DIORAMA_TRY(assembler.take_walls(workers));
    assembler.take_groups();
    assembler.take_doodads(marked_doodads(additions, transform));
    assembler.take_lights(lights_of(additions, transform, source.photometric));
    assembler.take_fogs_and_liquids();
    assembler.take_portals();
    return draft;
}

} // namespace diorama::wow::build
