#include "games/wow/build/lights.hpp"

#include "core/gamma.hpp"
#include "games/wow/build/group_lists.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

wmo::Light record_of(const LightSource& light) {
    constexpr float dim = 0.02F; // The brightness at which a light with no range is taken to end.
    const bool near = light.is_lamp();
    const float end = light.range > 0 ? light.range : std::sqrt(light.intensity / dim);
    return {.type = static_cast<std::uint8_t>(light.kind),
            .options = {static_cast<std::uint8_t>(near ? 1 : 0), 1, 1},
            .color = wmo::Bgra::of({core::to_display(light.color), 1}),
            .position = light.position,
            .intensity = near ? std::min(light.intensity, 1.0F) : light.intensity,
            .unknown = {0, 0, -1, -0.5F},
            .attenuation_start = near ? std::min(std::sqrt(light.intensity), end / 2) : 0,
            .attenuation_end = near ? end : 0};
}

void remove_record(std::size_t gone, Building& building) {
    wmo::Root& root = building.root;
    std::vector<std::optional<std::size_t>> numbers(root.lights.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = i == gone ? std::nullopt : std::optional{i - (i > gone ? 1 : 0)};
    }
    renumber(&wmo::Group::lights, numbers, building.groups);
    // A doodad's alpha may name the light that it is lit from.
    for (wmo::Doodad& doodad : root.doodads) {
        if (doodad.color.a != UINT8_MAX && doodad.color.a < numbers.size()) {
            doodad.color.a = static_cast<std::uint8_t>(numbers[doodad.color.a].value_or(UINT8_MAX));
        }
    }
    root.lights.erase(root.lights.begin() + static_cast<std::ptrdiff_t>(gone));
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

std::vector<LightSource> lights_with(std::vector<LightSource> lights, const Project& project) {
    std::erase_if(lights, [&](const LightSource& light) {
        return !light.name.empty() &&
               std::ranges::count(project.lights, light.name, &LightSource::name) > 0;
    });
    lights.insert(lights.end(), project.lights.begin(), project.lights.end());
    std::erase_if(lights, [](const LightSource& light) { return light.intensity <= 0; });
    return lights;
}

std::optional<std::size_t> record_for(const LightSource& light, const wmo::Root& root) {
    const auto found = std::ranges::find_if(root.lights, [&](const wmo::Light& record) {
        return glm::distance(record.position, light.position) < 1e-3F &&
               (light.is_lamp() || record.type == static_cast<std::uint8_t>(light.kind));
    });
    return found == root.lights.end() ? std::nullopt
                                      : std::optional<std::size_t>{found - root.lights.begin()};
}

void place_lights(std::vector<LightSource> lights, const GroupsAt& groups_at, Building& building) {
    std::vector<wmo::Light>& records = building.root.lights;
    std::vector<LightSource> gone = building.light_sources.lights;
    std::vector<LightSource> fresh;
    for (const LightSource& light : lights) {
        if (const auto same = std::ranges::find(gone, light); same != gone.end()) {
            gone.erase(same);
        } else {
            fresh.push_back(light);
        }
    }
    for (const LightSource& light : fresh) {
        const auto before = std::ranges::find(gone, light.name, &LightSource::name);
        std::optional<std::size_t> number;
        bool has_only_moved = false;
        if (before != gone.end()) {
            number = record_for(*before, building.root);
            before->position = light.position;
            has_only_moved = number && *before == light;
            gone.erase(before);
        }
        wmo::Light& record = number ? records[*number] : records.emplace_back();
        record = has_only_moved ? record : record_of(light);
        record.position = light.position;
        relist(&wmo::Group::lights, number.value_or(records.size() - 1),
               light.is_lamp() ? groups_at(light.position) : std::vector<std::size_t>{},
               building.groups);
    }
    for (const LightSource& light : gone) {
        if (const std::optional<std::size_t> number = record_for(light, building.root)) {
            remove_record(*number, building);
        }
    }
    building.has_new_lights = lights != building.light_sources.lights;
    building.light_sources.lights = std::move(lights);
}

} // namespace diorama::wow::build
