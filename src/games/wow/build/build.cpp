#include "games/wow/build/build.hpp"

#include "core/try.hpp"
#include "games/wow/build/cache.hpp"
#include "games/wow/build/doodads.hpp"
#include "games/wow/build/game_materials.hpp"
#include "games/wow/build/lights.hpp"
#include "games/wow/build/names.hpp"
#include "games/wow/build/piece_facets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace diorama::wow::build {
namespace {

namespace flag = wmo::group_flag;

/// The most that a 16-bit field can count.
constexpr std::size_t most_records = 0xFFFF;

void add_portals(const Plan& plan, Building& building) {
    wmo::Root& root = building.root;
    for (const Portal& portal : plan.portals) {
        root.portals.push_back({static_cast<std::uint16_t>(root.portal_corners.size()),
                                static_cast<std::uint16_t>(portal.outline.size()),
                                glm::vec4{portal.plane.normal, portal.plane.offset}});
        root.portal_corners.insert(root.portal_corners.end(), portal.outline.begin(),
                                   portal.outline.end());
    }
    for (std::size_t group = 0; group < plan.groups.size(); ++group) {
        wmo::GroupHeader& header = building.groups[group].header;
        header.first_portal_reference = static_cast<std::uint16_t>(root.portal_references.size());
        // A camera is sought in the groups whose boxes hold it, so a box reaches to its portals.
        core::Bounds box = plan.groups[group].bounds();
        for (std::size_t i = 0; i < plan.portals.size(); ++i) {
            const Portal& portal = plan.portals[i];
            if (const bool in_front = portal.front == group; in_front || portal.back == group) {
                root.portal_references.push_back(
                    {static_cast<std::uint16_t>(i),
                     static_cast<std::uint16_t>(in_front ? portal.back : portal.front),
                     static_cast<std::int16_t>(in_front ? 1 : -1)});
                ++header.portal_reference_count;
                std::ranges::for_each(portal.outline, [&](Point corner) { box.add(corner); });
            }
        }
        header.bounds = box.empty() ? wmo::Box{} : wmo::Box{box.low, box.high};
    }
}

void list_groups(const Plan& plan, Building& building) {
    wmo::Root& root = building.root;
    root.group_names.assign(2, '\0');
    core::Bounds all;
    for (std::size_t i = 0; i < plan.groups.size(); ++i) {
        const Group& group = plan.groups[i];
        wmo::Group& file = building.groups[i];
        const bool is_open = group.indoor && (group.holds(Rooms::outdoors) || group.is_floorless) &&
                             plan.groups.size() > 1;
        const std::uint32_t kind = (group.indoor ? flag::interior : flag::exterior) |
                                   (group.always_drawn ? flag::always_drawn : 0) |
                                   (is_open ? flag::culled_as_exterior : 0);
        file.header.flags |= kind;
        file.header.name = wmo::add_name(root.group_names, group.name);
        file.header.liquid = wmo::GroupHeader::no_liquid;
        root.groups.push_back(
            {kind, file.header.bounds, static_cast<std::int32_t>(file.header.name)});
        all.add(file.header.bounds.low);
        all.add(file.header.bounds.high);
    }
    root.header.bounds = {all.low, all.high};
}

void complete_root(wmo::Root& root) {
    root.header.ambient = {0, 0, 0, 255};
    root.header.flags = wmo::Header::no_door_fade | wmo::Header::ambient_not_baked |
                        wmo::Header::liquid_type_ids | wmo::Header::colors_are_final;
    root.skybox.assign(4, '\0');
    root.fogs.push_back({.in_air = {444.4445F, 0.25F, {255, 255, 255, 255}},
                         .under_water = {222.2222F, -0.5F, {255, 0, 0, 255}}});
}

Result<> check_limits(const wmo::Root& root, const Report& report) {
    struct Limit {
        std::string_view what;
        std::size_t count;
        std::size_t in_clients = most_records;
    };
    const glm::vec3 far = glm::max(-root.header.bounds.low, root.header.bounds.high);
    const auto reach =
        static_cast<std::size_t>(core::clamp_finite(std::max({far.x, far.y, far.z}), 0.0F, 1e9F));
    for (const Limit& limit : {Limit{"groups", root.groups.size(), 512},
                               {"portals", root.portals.size(), 128},
                               {"materials", root.materials.size(), 255},
                               {"portal corners", root.portal_corners.size()},
                               {"lights", root.lights.size()},
                               {"doodads", root.doodads.size()}}) {
        if (limit.count > most_records) {
            return core::error("too-large", {report.file},
                               fmt::format("the building would have {} {}, and the format holds {}",
                                           limit.count, limit.what, most_records));
        }
        if (limit.count > limit.in_clients) {
            report.warn("client-limit",
                        fmt::format("the building has {} {}, and a game client may take only {}",
                                    limit.count, limit.what, limit.in_clients));
        }
    }
    if (reach > INT16_MAX) {
        report.warn(
            "client-limit",
            fmt::format("the building reaches {} yards from its origin, and old clients draw to {}",
                        reach, INT16_MAX),
            "check --scale");
    }
    return {};
}

/// The groups of the room at a point; within a wall, those whose boxes are near.
std::vector<std::size_t> groups_at(glm::vec3 point, const Rooms& rooms, const Plan& plan,
                                   const Building& building) {
    constexpr float margin = 1;
    const std::size_t room = rooms.at(point);
    std::vector<std::size_t> own;
    std::vector<std::size_t> near;
    for (std::size_t i = 0; i < plan.groups.size(); ++i) {
        const wmo::Box& box = building.groups[i].header.bounds;
        if (plan.groups[i].holds(room)) {
            own.push_back(i);
        }
        if (collision::overlap(collision::grown({box.low, box.high}, margin), {point, point})) {
            near.push_back(i);
        }
    }
    return !own.empty() ? own : !near.empty() ? near : std::vector<std::size_t>{0};
}

Result<> check_extent(const std::vector<Face>& faces, std::string_view file) {
    core::Bounds box;
    for (const Face& face : faces) {
        std::ranges::for_each(face.triangle(), [&](glm::vec3 corner) { box.add(corner); });
    }
    if (faces.empty()) {
        return core::error("no-triangles", {file}, "there are no triangles to build from");
    }
    if (glm::length(box.low) > 1e9F || glm::length(box.high) > 1e9F) {
        return core::error("too-large", {file}, "the mesh reaches over a billion yards",
                           "check --scale");
    }
    return {};
}

void lay_out_groups(const Plan& plan, const Rooms& rooms, Layout& layout) {
    for (const Group& group : plan.groups) {
        std::vector<glm::vec3>& anchors =
            layout.groups.emplace_back(Layout::Group{group.name, group.indoor}).rooms;
        for (const std::size_t room : group.rooms) {
            const Point rounded = glm::round(rooms.middles[room] * 100.0) / 100.0;
            anchors.emplace_back(rooms.at(rounded) == room ? rounded : rooms.middles[room]);
        }
    }
    for (const Portal& portal : plan.portals) {
        layout.portals.push_back(
            {{portal.outline.begin(), portal.outline.end()}, {portal.front, portal.back}});
    }
}

void lay_out_triangles(const Plan& plan, const model::Model& model, const Project& project,
                       Layout& layout) {
    std::ranges::transform(model.meshes, std::back_inserter(layout.objects), &model::Mesh::name);
    std::ranges::transform(model.materials, std::back_inserter(layout.batches),
                           &model::Material::name);
    std::ranges::transform(project.batches, std::back_inserter(layout.batches),
                           &Project::Batch::name);
    for (std::size_t group = 0; group < plan.groups.size(); ++group) {
        for (const Piece& piece : plan.groups[group].pieces) {
            const Face& face = *piece.face;
            const std::size_t batch =
                face.batch ? model.materials.size() + *face.batch : face.material;
            for (std::size_t i = 2; i < piece.polygon.size(); ++i) {
                layout.triangles.push_back(
                    {{piece.polygon[0], piece.polygon[i - 1], piece.polygon[i]},
                     face.middle,
                     face.object,
                     group,
                     batch,
                     piece.role,
                     face.group.has_value()});
            }
        }
    }
}

} // namespace

glm::mat4 to_building(const model::Model& model, const Project& project) {
    constexpr float metres_per_yard = 0.9144F;
    constexpr glm::mat3 from_y_up{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    const float scale =
        project.scale.value_or(model.metres_per_unit.value_or(metres_per_yard) / metres_per_yard);
    return glm::mat4{(project.z_up.value_or(model.up == model::Up::z) ? glm::mat3{1} : from_y_up) *
                     scale};
}

Result<> count_records(wmo::Root& root, const Report& report) {
    std::set<std::uint32_t> models;
    std::ranges::transform(root.doodads, std::inserter(models, models.end()), &wmo::Doodad::name);
    const std::size_t names = std::max<std::size_t>(models.size(), root.header.counts[4]);
    const std::array counts{root.materials.size(),
                            root.groups.size(),
                            root.portals.size(),
                            root.lights.size(),
                            names,
                            root.doodads.size(),
                            root.doodad_sets.size()};
    std::ranges::copy(counts, root.header.counts.begin());
    return check_limits(root, report);
}

Result<Building> build(const Source& source, const Project& project, const core::Workers& workers,
                       core::Warnings& warnings) {
    Building building;
    Layout& layout = building.layout;
    const Report report{source.file, warnings, layout.marks};
    const glm::mat4 transform = to_building(source.model, project);
    const Project edits = with_named_edits(project, source.model, transform);
    std::vector<Face> faces = faces_of(source.model, transform, edits, report);
    DIORAMA_TRY(check_extent(faces, source.file));

    Cache fresh;
    Cache& cache = source.cache != nullptr ? *source.cache : fresh;
    cache.survey(std::move(faces), edits, workers, report);
    const Rooms& rooms = cache.rooms();
    const Walls& walls = rooms.space.walls();
    Plan plan = plan_groups(source.cache != nullptr ? cache.pieces : std::move(cache.pieces), walls,
                            rooms, edits, report);
    wmo::add_name(building.root.texture_names, ""); // For the slots that are not used.
    MaterialTable materials{source, project, building};
    DIORAMA_TRY(add_materials(plan, materials));
    materials.finish(workers, cache.textures);
    while (building.groups.size() < plan.groups.size()) {
        if (std::optional<wmo::Group> file = encode(plan.groups[building.groups.size()])) {
            building.groups.push_back(*std::move(file));
        } else {
            halve(building.groups.size(), walls.flatness(), plan);
        }
    }
    add_portals(plan, building);
    list_groups(plan, building);
    complete_root(building.root);

    const auto listers = [&](glm::vec3 point) { return groups_at(point, rooms, plan, building); };
    layout.lights = lights_of(source.model, transform, source.photometric);
    layout.doodads = marked_doodads(source.model, transform);
    place_lights(lights_with(layout.lights, project), listers, building);
    building.root.doodad_sets.push_back(first_doodad_set());
    DIORAMA_TRY(place_doodads(project, listers, building, report));
    lay_out_groups(plan, rooms, layout);
    lay_out_triangles(plan, source.model, edits, layout);
    report_unmatched_materials(project, layout.batches, report);
    DIORAMA_TRY(count_records(building.root, report));
    return building;
}

} // namespace diorama::wow::build
