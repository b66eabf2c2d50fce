#include "games/wow/build/furnishings.hpp"

#include "core/gamma.hpp"
#include "games/wow/build/game_paths.hpp"
#include "games/wow/build/materials.hpp"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>

namespace diorama::wow::build {
namespace {

constexpr std::string_view global_set = "Set_$DefaultGlobal";

/// The groups of the room at a point; within a wall, those whose boxes are near.
std::vector<wmo::Group*> groups_at(glm::vec3 point, const Rooms& rooms, const Plan& plan,
                                   Building& building) {
    constexpr float margin = 1;
    const std::size_t room = rooms.at(point);
    std::vector<wmo::Group*> own;
    std::vector<wmo::Group*> near;
    for (std::size_t i = 0; i < plan.groups.size(); ++i) {
        wmo::Group& group = building.groups[i];
        const core::Bounds box{group.header.bounds.low, group.header.bounds.high};
        if (plan.groups[i].holds(room)) {
            own.push_back(&group);
        }
        if (collision::overlap(collision::grown(box, margin), {point, point})) {
            near.push_back(&group);
        }
    }
    return !own.empty() ? own : !near.empty() ? near : std::vector{building.groups.data()};
}

wmo::Light record_of(const LightSource& light) {
    constexpr float dim = 0.02F; // The brightness at which a light with no range is taken to end.
    const auto level = [](float linear) {
        return static_cast<std::uint8_t>(
            std::round(255 * core::to_display(glm::vec3{std::min(linear, 1.0F)}).r));
    };
    const bool near = light.is_lamp();
    const float end = light.range > 0 ? light.range : std::sqrt(light.intensity / dim);
    return {.type = static_cast<std::uint8_t>(light.kind),
            .options = {static_cast<std::uint8_t>(near ? 1 : 0), 1, 1},
            .color = {level(light.color.b), level(light.color.g), level(light.color.r), 255},
            .position = light.position,
            .intensity = near ? std::min(light.intensity, 1.0F) : light.intensity,
            .unknown = {0, 0, -1, -0.5F},
            .attenuation_start = near ? std::min(std::sqrt(light.intensity), end / 2) : 0,
            .attenuation_end = near ? end : 0};
}

std::vector<std::string> set_names(const Project& project) {
    std::vector<std::string> names{std::string{global_set}};
    const auto add = [&](const std::string& name) {
        if (!name.empty() && std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    };
    std::ranges::for_each(project.doodad_sets, add);
    std::ranges::for_each(project.doodads, add, &Project::Doodad::set);
    return names;
}

} // namespace

std::vector<LightSource> lights_of(const model::Model& model, const glm::mat4& to_building,
                                   bool photometric) {
    constexpr float lumens_per_watt = 683;
    constexpr float multiplier_reach = 3; // A bare multiplier is the brightness this far away.
    constexpr float brightest_sun = 2;    // A real sun's lux would leave nothing but white.
    const float scale = core::scale_of(to_building).x;
    const float per_metre = model.metres_per_unit ? scale / *model.metres_per_unit : 1;
    const bool physical = std::ranges::any_of(model.lights, [&](const model::Light& light) {
        return light.intensity > (photometric ? 40.0F : 5.0F);
    });
    const float per_watt = 1 / (core::pi * (photometric ? lumens_per_watt : 1));
    const float near_unit = physical ? per_watt / (photometric ? 1 : 4 * core::pi)
                                     : (photometric ? 1 : multiplier_reach * multiplier_reach);

    std::vector<LightSource> lights;
    for (const model::Light& light : model.lights) {
        const auto kind = static_cast<LightSource::Kind>(light.kind);
        const bool near = kind == LightSource::Kind::point || kind == LightSource::Kind::spot;
        lights.push_back({.name = light.name,
                          .kind = kind,
                          .position = core::transform_point(to_building, light.position),
                          .direction = core::unit_or(
                              core::transform_vector(to_building, light.direction), {0, 0, -1}),
                          .color = light.color,
                          .intensity = near ? light.intensity * near_unit * per_metre * per_metre
                                            : std::min(light.intensity * (physical ? per_watt : 1),
                                                       brightest_sun),
                          .range = light.range * scale,
                          .inner_degrees = light.inner_radians / core::radians_per_degree,
                          .outer_degrees = light.outer_radians / core::radians_per_degree});
    }
    return lights;
}

void add_lights(std::vector<LightSource> lights, const Project& project, const Rooms& rooms,
                const Plan& plan, Building& building) {
    std::erase_if(lights, [&](const LightSource& light) {
        return !light.name.empty() &&
               std::ranges::count(project.lights, light.name, &LightSource::name) > 0;
    });
    lights.insert(lights.end(), project.lights.begin(), project.lights.end());
    std::erase_if(lights, [](const LightSource& light) { return light.intensity <= 0; });
    for (const LightSource& light : lights) {
        if (building.root.lights.emplace_back(record_of(light)).attenuation_end > 0) {
            for (wmo::Group* group : groups_at(light.position, rooms, plan, building)) {
                group->lights.push_back(
                    static_cast<std::uint16_t>(building.root.lights.size() - 1));
            }
        }
    }
    building.light_sources.lights = std::move(lights);
}

std::size_t add_doodads(const Project& project, const Rooms& rooms, const Plan& plan,
                        Building& building, const Report& report) {
    wmo::Root& root = building.root;
    std::map<std::string, std::uint32_t> offsets;
    for (const std::string& name : set_names(project)) {
        wmo::DoodadSet set{.first = static_cast<std::uint32_t>(root.doodads.size())};
        if (name.copy(set.name.data(), set.name.size() - 1) < name.size()) {
            report.warn("client-limit",
                        fmt::format("the name of doodad set \"{}\" is cut to {} bytes", name,
                                    set.name.size() - 1));
        }
        for (const Project::Doodad& doodad : project.doodads) {
            if ((doodad.set.empty() ? global_set : doodad.set) != name) {
                continue;
            }
            // Buildings call their models ".mdx", whatever the file is.
            std::string path = with_separator(doodad.model, '\\');
            if (core::lower_case(path).ends_with(".m2")) {
                path.replace(path.size() - 2, 2, "mdx");
            }
            if (!offsets.contains(path)) {
                offsets[path] = add_name(root.doodad_names, path);
            }
            for (wmo::Group* group :
                 groups_at(doodad.position + glm::vec3{0, 0, 0.1F}, rooms, plan, building)) {
                group->doodads.push_back(static_cast<std::uint16_t>(root.doodads.size()));
            }
            const glm::quat turn{glm::radians(doodad.degrees)};
            root.doodads.push_back({offsets[path],
                                    doodad.position,
                                    {turn.x, turn.y, turn.z, turn.w},
                                    doodad.scale,
                                    {0, 0, 0, 255}});
            ++set.count;
        }
        root.doodad_sets.push_back(set);
    }
    return offsets.size();
}

} // namespace diorama::wow::build
