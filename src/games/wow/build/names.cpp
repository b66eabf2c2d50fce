#include "games/wow/build/names.hpp"

#include "core/text.hpp"
#include "games/wow/build/doodads.hpp"
#include "games/wow/build/polygon.hpp"
#include "model/flatten.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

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

/// Such as "Chair.m2" or "Feast:Chair.m2", when the node stands for a doodad.
std::optional<std::string> doodad_in(const model::Node& marker) {
    const std::optional<std::string> text = after("doodad", marker.name);
    const std::string lower = core::lower_case(text.value_or(""));
    return lower.ends_with(".m2") || lower.ends_with(".mdx") || lower.ends_with(".mdl")
               ? text
               : std::nullopt;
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

Project with_named_edits(Project project, const model::Model& model, const glm::mat4& to_building) {
    Project edits;
    for (const model::Mesh& object : model.meshes) {
        add_edits(object, to_building, edits);
    }
    for (const model::Node& marker : model.nodes) {
        if (doodad_in(marker) &&
            std::ranges::count(model.meshes, marker.name, &model::Mesh::name) > 0) {
            edits.faces.push_back({Role::ignored, {{marker.name}}});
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
    project.portals.insert(project.portals.end(), edits.portals.begin(), edits.portals.end());
    prepend(edits.batches, project.batches);
    prepend(edits.faces, project.faces);
    return project;
}

std::vector<Doodad> marked_doodads(const model::Model& model, const glm::mat4& to_building) {
    const glm::mat3 turn = glm::mat3{to_building} / core::scale_of(to_building).x;
    std::vector<Doodad> doodads;
    UniqueNames names;
    for (const model::Node& marker : model.nodes) {
        if (const std::optional<std::string> text = doodad_in(marker)) {
            const glm::mat4 placement = model::placement_of(marker, model);
            glm::mat4 matrix{turn * glm::mat3{placement} * glm::transpose(turn)};
            matrix[3] = to_building * placement[3];
            const std::size_t colon = text->find(':');
            place(doodads.emplace_back(
                      Doodad{names.from(marker.name), text->substr(colon + 1),
                             colon == std::string::npos ? "" : text->substr(0, colon)}),
                  matrix);
        }
    }
    return doodads;
}

std::string UniqueNames::from(const std::string& name) {
    const std::size_t uses = ++uses_[name];
    return uses == 1 ? name : from(name + ' ' + std::to_string(uses));
}

} // namespace diorama::wow::build
