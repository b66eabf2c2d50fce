#include "games/wow/build/names.hpp"

#include "core/text.hpp"
#include "games/wow/build/polygon.hpp"
#include "model/flatten.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// What follows the word, when the name is the word or starts with it and a separator.
std::optional<std::string> after(std::string_view word, std::string_view name) {
    name = base_name(name);
    if (!core::starts_ignoring_case(name, word)) {
        return std::nullopt;
    }
    name.remove_prefix(word.size());
    if (name.empty() || name.find_first_not_of("0123456789") == std::string_view::npos) {
        return std::string{name};
    }
    const bool parted = std::string_view{"_-: "}.find(name[0]) != std::string_view::npos;
    return parted ? std::optional{std::string{name.substr(1)}} : std::nullopt;
}

/// None unless the object is a sheet or a thin box. An ornate gate may be called a portal too.
std::optional<Project::Portal> portal_of(const model::Mesh& object, const glm::mat4& to_building) {
    constexpr std::size_t most_triangles = 32;
    Polygon points;
    Polygon largest;
    for (const model::Surface& surface : object.surfaces) {
        for (const std::uint32_t index : surface.indices) {
            points.emplace_back(
                core::transform_point(to_building, surface.vertices[index].position));
            if (points.size() % 3 == 0 &&
                area_of({points.end() - 3, points.end()}) > area_of(largest)) {
                largest.assign(points.end() - 3, points.end());
            }
        }
    }
    if (largest.empty() || points.size() > 3 * most_triangles) {
        return std::nullopt;
    }
    const Plane plane = Plane::through(middle_of(points), plane_of(largest).normal);
    const Polygon hull = hull_of(points, plane, 1e-4);
    if (hull.empty() || side_of(points, plane, std::sqrt(area_of(hull)) / 5) != Side::on) {
        return std::nullopt;
    }
    return Project::Portal{object.name, {hull.begin(), hull.end()}};
}

/// From "Chair.m2" or "Feast:Chair.m2".
Project::Doodad doodad_of(std::string_view text, const glm::mat4& placement,
                          const glm::mat4& to_building) {
    const std::size_t colon = text.find(':');
    const glm::mat3 turn = glm::mat3{to_building} / core::scale_of(to_building).x;
    const glm::mat3 axes = turn * glm::mat3{placement} * glm::transpose(turn);
    const glm::vec3 x = core::unit_or(axes[0], {1, 0, 0});
    const glm::vec3 z = core::unit_or(axes[2], {0, 0, 1});
    return {.model = std::string{text.substr(colon + 1)},
            .set = std::string{colon == std::string_view::npos ? "" : text.substr(0, colon)},
            .position = core::transform_point(to_building, glm::vec3{placement[3]}),
            .degrees =
                glm::degrees(glm::eulerAngles(glm::quat_cast(glm::mat3{x, glm::cross(z, x), z}))),
            .scale = glm::length(axes[2])};
}

template <class Entry>
Entry& named(std::vector<Entry>& entries, const std::string& name) {
    const auto found = std::ranges::find(entries, name, &Entry::name);
    return found != entries.end() ? *found : entries.emplace_back(Entry{name});
}

void add_edits(const model::Mesh& object, const glm::mat4& to_building, Project& edits) {
    const Selection all{object.name};
    const auto is = [&](std::string_view word) { return after(word, object.name); };
    if (std::optional<Project::Portal> portal =
            is("portal") ? portal_of(object, to_building) : std::nullopt) {
        edits.portals.push_back(*std::move(portal));
        edits.faces.push_back({Role::ignored, {all}});
    } else if (is("collision") || is("ucx")) {
        edits.faces.push_back({Role::collision, {all}});
    } else if (is("decoration") || is("detail")) {
        edits.faces.push_back({Role::decoration, {all}});
    } else if (const std::optional<std::string> batch = is("batch")) {
        named(edits.batches, *batch).triangles.push_back(all);
    }
    for (const std::string_view word : {"wmogroup", "indoor", "outdoor"}) {
        if (const std::optional<std::string> name = is(word)) {
            Project::Group& group = named(edits.groups, name->empty() ? std::string{word} : *name);
            group.triangles.push_back(all);
            group.indoor = word == "wmogroup" ? group.indoor : word == "indoor";
        }
    }
}

template <class Entry>
void prepend(const std::vector<Entry>& first, std::vector<Entry>& entries) {
    entries.insert(entries.begin(), first.begin(), first.end());
}

} // namespace

std::string_view base_name(std::string_view name) {
    const std::size_t dot = name.find_last_not_of("0123456789");
    const bool is_copy = dot != std::string_view::npos && name[dot] == '.' && name.size() - dot > 3;
    return is_copy ? name.substr(0, dot) : name;
}

Project with_named_edits(Project project, const model::Model& model, const glm::mat4& to_building) {
    Project edits;
    for (const model::Mesh& object : model.meshes) {
        add_edits(object, to_building, edits);
    }
    for (const model::Node& marker : model.nodes) {
        const std::string text = after("doodad", marker.name).value_or("");
        const std::string lower = core::lower_case(text);
        if (lower.ends_with(".m2") || lower.ends_with(".mdx") || lower.ends_with(".mdl")) {
            edits.doodads.push_back(
                doodad_of(text, model::placement_of(marker, model), to_building));
            if (std::ranges::count(model.meshes, marker.name, &model::Mesh::name) > 0) {
                edits.faces.push_back({Role::ignored, {{marker.name}}});
            }
        }
    }
    // A group of the project's with the same name is the same group.
    std::erase_if(edits.groups, [&](const Project::Group& group) {
        const auto own = std::ranges::find(project.groups, group.name, &Project::Group::name);
        if (own != project.groups.end()) {
            prepend(group.triangles, own->triangles);
            own->indoor = own->indoor ? own->indoor : group.indoor;
        }
        return own != project.groups.end();
    });
    prepend(edits.groups, project.groups);
    prepend(edits.portals, project.portals);
    prepend(edits.batches, project.batches);
    prepend(edits.faces, project.faces);
    prepend(edits.doodads, project.doodads);
    return project;
}

} // namespace diorama::wow::build
