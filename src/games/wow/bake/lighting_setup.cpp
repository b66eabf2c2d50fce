// Making a Lighting from a building's light sources.
#include "frame/texel.hpp"
#include "games/wow/bake/lighting.hpp"

#include <fmt/core.h>

namespace diorama::wow::bake {
namespace {

using Kind = LightSource::Kind;

constexpr glm::vec3 sun_light{1.15F, 1.06F, 0.9F};
constexpr glm::vec3 sky_light{0.36F, 0.41F, 0.5F};
constexpr glm::vec3 ground_albedo{0.2F, 0.19F, 0.15F};

glm::vec3 shining_from(Bearing bearing) {
    const glm::vec2 rise = on_circle(bearing.elevation_degrees / 360);
    return -glm::vec3{on_circle(bearing.azimuth_degrees / 360) * rise.x, rise.y};
}

glm::vec3 mean_color(const Sampler& sampler, const Face& face, bool masked) {
    constexpr int looks = 16;
    const std::size_t level = level_for(sampler, face, face.area / looks / 4);
    glm::vec3 sum{0};
    for (int i = 0; i < looks; ++i) {
        const glm::vec3 barycentrics = in_triangle(in_square(i, looks, glm::vec2{0.5F}));
        const glm::vec4 color = frame::texel_at(sampler, blend(face.uvs, barycentrics), level);
        sum += to_linear(color) * (masked ? color.a : 1);
    }
    return sum / float{looks};
}

} // namespace

Lighting::Lighting(const Job& job, const LightSources& sources, asset::Loader& loader)
    : job_{job}, openings_(job.scene.rooms.size()) {
    const float gain = std::exp2(job.settings.exposure);
    add_lamps(sources, gain);
    add_glowing_faces(sources, gain, loader);
    if (job.settings.daylight) {
        add_daylight(sources, gain);
        add_openings();
    }
}

/// A lamp shrinks until it reaches through no wall. One in a small closed case shines through it.
void Lighting::add_lamps(const LightSources& sources, float gain) {
    constexpr int looks = 48;
    constexpr float largest_casing = 0.6F;
    Rays rays{job_.tracer};
    for (const LightSource& source : sources.lights) {
        const glm::vec3 light = source.color * source.intensity * gain;
        ambient_ += source.kind == Kind::ambient ? light : glm::vec3{0};
        if (!source.is_lamp() || strength(light) <= 0) {
            continue;
        }
        Lamp& lamp = lamps_.emplace_back(Lamp{
            source,
            light,
            {on_circle(source.outer_degrees / 360).x, on_circle(source.inner_degrees / 360).x}});
        lamp.source.direction = core::unit_or(source.direction, {0, 0, -1});
        float farthest = 0;
        for (int i = 0; i < looks; ++i) {
            const float distance = rays.cast(source.position, on_sphere(i, looks)).distance;
            lamp.source.radius = std::min(lamp.source.radius, 0.8F * distance);
            farthest = std::max(farthest, distance);
        }
        const bool is_cased =
            farthest < std::min(largest_casing, std::sqrt(job_.scene.wall_area) / 20);
        lamp.casing = is_cased ? 1.3F * farthest : 0;
    }
}

void Lighting::add_daylight(const LightSources& sources, float gain) {
    std::vector<LightSource> suns;
    std::ranges::copy_if(sources.lights, std::back_inserter(suns),
                         [](const LightSource& one) { return one.kind == Kind::sun; });
    if (suns.empty()) {
        suns.push_back({.kind = Kind::sun, .direction = shining_from({}), .color = sun_light});
    }
    if (job_.settings.sun) {
        suns[0].direction = shining_from(*job_.settings.sun);
    }
    sky_ = sky_light * gain;
    ground_ = sky_ * ground_albedo;
    for (LightSource& sun : suns) {
        sun.direction = core::unit_or(sun.direction, {0, 0, -1});
        lamps_.push_back({sun, sun.color * sun.intensity * gain});
        ground_ += lamps_.back().light * std::max(-sun.direction.z, 0.0F) * ground_albedo;
    }
}

void Lighting::add_openings() {
    const PortalGraph& graph = job_.scene.layout.graph;
    for (std::size_t group = 0; group < openings_.size(); ++group) {
        for (const Door& door : graph.cells()[group].doors) {
            if (job_.scene.is_daylit(group) || !job_.scene.is_daylit(door.beyond)) {
                continue;
            }
            Panel panel{.is_opening = true};
            const std::span<const glm::vec3> outline = graph.outline(door.portal);
            for (std::size_t i = 2; i < outline.size(); ++i) {
                const glm::vec3 across =
                    glm::cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
                panel.panes.push_back({{outline[0], outline[i - 1], outline[i]},
                                       door.plane,
                                       sky_,
                                       glm::length(across) / 2,
                                       false,
                                       nothing});
            }
            panel.measure();
            if (panel.power > 0 && panel.radius < 1e7F) {
                openings_[group].push_back(std::move(panel));
            }
        }
    }
}

void Lighting::add_glowing_faces(const LightSources& sources, float gain, asset::Loader& loader) {
    const Scene& scene = job_.scene;
    const vfs::Location& location = scene.layout.location;
    std::map<std::size_t, std::pair<glm::vec3, const Texture*>> glowing;
    for (const auto& [material, radiance, texture] : sources.emissions) {
        if (material >= scene.layout.root.materials.size()) {
            loader.warnings().add(
                core::warning("bad-lights", {light_sources_path(location.name())},
                              fmt::format("the building has no material {} to glow", material)));
        }
        const auto picture = texture.empty() ? nullptr : loader.texture(texture, &location);
        // Where the picture is missing, so is the knowledge of how little of it glows.
        glowing[material] = {radiance * (picture || texture.empty() ? gain : 0),
                             scene.averaged(picture.get())};
    }
    std::vector<Pane> panes;
    for (std::uint32_t i = 0; i < scene.wall_count; ++i) {
        const Face& face = scene.faces[i];
        const auto glow = glowing.find(scene.surfaces[face.surface].material_id);
        if (glow == glowing.end() || face.area == 0) {
            continue;
        }
        const Material& material = scene.material_of(face);
        const Sampler sampler{glow->second.second, material.base.repeat_u, material.base.repeat_v};
        // The alpha of an opaque material's own texture is its gloss.
        const bool masked = sampler.texture != material.base.texture ||
                            scene.surfaces[face.surface].shadow != Surface::Shadow::solid;
        const glm::vec3 radiance = glow->second.first * mean_color(sampler, face, masked);
        if (strength(radiance) * face.area > 1e-12F) {
            panes.push_back(
                {face.corners, face.normal, radiance, face.area, material.two_sided, i});
        }
    }
    add_panels(std::move(panes));
}

/// Halves the widest panel until all are small, or there are many.
void Lighting::add_panels(std::vector<Pane> panes) {
    constexpr std::size_t most_panels = 256;
    if (panes.empty()) {
        return;
    }
    const auto middle = [](const Pane& pane) { return blend(pane.corners, glm::vec3{1.0F / 3}); };
    const auto box_of = [&](const Panel& panel) {
        core::Bounds box;
        for (const Pane& pane : panel.panes) {
            box.add(middle(pane));
        }
        return box;
    };
    const auto width_of = [](const core::Bounds& box) { return glm::length(box.size()); };
    panels_.push_back({std::move(panes)});
    std::vector<core::Bounds> boxes{box_of(panels_[0])};
    const float small = std::max(std::sqrt(job_.scene.wall_area) / 8, 1e-3F);
    while (panels_.size() < most_panels) {
        const auto widest =
            static_cast<std::size_t>(std::ranges::max_element(boxes, {}, width_of) - boxes.begin());
        const core::Bounds box = boxes[widest];
        if (width_of(box) < std::min(small, 16 * job_.texel_size)) {
            break;
        }
        const glm::vec3 size = box.size();
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
        std::vector<Pane>& own = panels_[widest].panes;
        const auto upper = std::ranges::stable_partition(own, [&](const Pane& pane) {
            return middle(pane)[axis] < box.high[axis] && middle(pane)[axis] <= box.center()[axis];
        });
        Panel other{{upper.begin(), upper.end()}};
        own.erase(upper.begin(), upper.end());
        boxes[widest] = box_of(panels_[widest]);
        boxes.push_back(box_of(other));
        panels_.push_back(std::move(other));
    }
    glows_.resize(job_.scene.wall_count);
    for (Panel& panel : panels_) {
        panel.measure();
        for (const Pane& pane : panel.panes) {
            glows_[pane.face] = {pane.radiance, panel.area};
        }
    }
}

void Lighting::Panel::measure() {
    core::Bounds box;
    for (Pane& pane : panes) {
        std::ranges::for_each(pane.corners, [&](glm::vec3 corner) { box.add(corner); });
        area += pane.area;
        pane.chance_so_far = power += pane.area * strength(pane.radiance);
    }
    for (Pane& pane : panes) {
        pane.chance_so_far /= power;
    }
    center = box.center();
    radius = glm::length(box.size()) / 2;
}

std::size_t Lighting::lamp_count() const {
    return std::ranges::count_if(lamps_, [](const Lamp& lamp) { return lamp.source.is_lamp(); });
}

std::size_t Lighting::glowing_count() const {
    return std::ranges::count_if(glows_, [](const Glow& glow) { return glow.panel_area > 0; });
}

} // namespace diorama::wow::bake
