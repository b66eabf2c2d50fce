#include "games/wow/bake/baker.hpp"

#include "games/wow/bake/fill_lamps.hpp"
#include "games/wow/bake/pages.hpp"
#include "games/wow/bake/subdivision.hpp"
#include "games/wow/bake/vertex_colors.hpp"
#include "games/wow/build/implied_lights.hpp"

#include <fmt/core.h>

#include <numeric>

namespace diorama::wow::bake {
namespace {

void note(std::string code, const Layout& layout, std::string message, std::string advice,
          asset::Loader& loader) {
    Diagnostic diagnostic = core::warning(std::move(code), {layout.location.name()},
                                          std::move(message), std::move(advice));
    diagnostic.severity = Severity::note;
    loader.warnings().add(std::move(diagnostic));
}

/// Unless one is asked for, it is such that the time of a bake depends little on the building.
float texel_size_for(const Scene& scene, const BakeLighting& settings, asset::Loader& loader) {
    constexpr float most_texels = 4e6F;
    constexpr float fine_size = 0.08F;
    const float area = std::max(scene.wall_area, 1e-4F);
    if (!settings.texel_size) {
        const float budget = effort_for(settings.quality).texels;
        return std::sqrt(area / std::clamp(area / squared(fine_size), budget / 6, budget));
    }
    const float smallest = std::sqrt(area / most_texels);
    if (*settings.texel_size < smallest) {
        loader.warnings().add(core::warning(
            "texels-too-small", {scene.layout.location.name()},
            fmt::format("texels of {} yards are too many for this building; {:.3g} is used",
                        *settings.texel_size, smallest)));
    }
    return std::max(*settings.texel_size, smallest);
}

LightSources implied_sources(const Scene& scene, asset::Loader& loader) {
    std::vector<const wmo::Group*> groups;
    std::ranges::transform(scene.rooms, std::back_inserter(groups), [](const Room& room) {
        return room.shape ? &room.shape->records() : nullptr;
    });
    const Layout& layout = scene.layout;
    return build::implied_sources(layout.root, layout.graph, groups, {loader, layout.location});
}

LightSources sources_for(const Scene& scene, std::optional<LightSources> given,
                         const BakeLighting& settings, asset::Loader& loader) {
    const auto is_sun = [](const LightSource& one) { return one.kind == LightSource::Kind::sun; };
    const bool is_dark =
        given ? given->emissions.empty() && std::ranges::all_of(given->lights, is_sun)
              : scene.layout.root.lights.empty();
    const bool fill = settings.fill.value_or(is_dark || (given && given->keeps_painted_light));
    LightSources sources = given ? *std::move(given) : implied_sources(scene, loader);
    const std::size_t filled = fill ? add_fill_lamps(scene, sources) : 0;
    sources.keeps_painted_light = false; // The bake replaces it.
    if (filled > 0 && !settings.fill) {
        note("lamps-added", scene.layout,
             fmt::format("it came with no lights, so lamps were hung in {} of its rooms", filled),
             "edit them in the .lights file beside the output, or pass --fill off", loader);
    }
    return sources;
}

void note_dark_rooms(const Scene& scene, const std::vector<Texel>& texels, const Solution& solution,
                     asset::Loader& loader) {
    constexpr float black = 0.002F;
    std::vector<glm::dvec2> sums(scene.rooms.size(), glm::dvec2{0});
    for (std::size_t i = 0; i < texels.size(); ++i) {
        if (texels[i].used() && solution.buried[i] == 0 && solution.sky[i] < 0.5F) {
            sums[texels[i].group] += glm::dvec2{strength(solution.light[i]), 1};
        }
    }
    std::vector<std::size_t> dark;
    for (std::size_t i = 0; i < sums.size(); ++i) {
        if (!scene.is_daylit(i) && scene.rooms[i].face_count > 0 &&
            sums[i].x <= black * sums[i].y) {
            dark.push_back(i);
        }
    }
    if (!dark.empty()) {
        note("dark-rooms", scene.layout,
             fmt::format("hardly any light reaches {} of its rooms, such as group {}", dark.size(),
                         dark[0]),
             "add lights, raise --exposure, or pass --fill on", loader);
    }
}

/// One lighting of a scene, whose furniture is in place.
struct Pass {
    Pass(const Scene& scene, const LightSources& sources, const BakeLighting& settings,
         asset::Loader& loader, const BakeObserver& observer)
        : job{scene, settings, texel_size_for(scene, settings, loader), loader.workers(), observer},
          lighting{job, sources, loader}, joints{find_joints(job)}, atlas{job, joints},
          texels{place_texels(job, atlas)}, transport{job, atlas, texels, lighting},
          solution{transport.solve()} {
        stitch(job, atlas, joints, solution.light);
    }

    Job job;
    const Lighting lighting;
    const std::vector<Joint> joints;
    const Atlas atlas;
    const std::vector<Texel> texels;
    Transport transport;
    Solution solution;
};

/// It tells of a part of the whole bake.
BakeObserver part_of(BakeObserver whole, float from, float to) {
    whole.progress = [tell = whole.progress, from, to](float done) {
        tell(std::lerp(from, to, done));
    };
    return whole;
}

void light(const Scene& scene, const BakeLighting& settings, asset::Loader& loader,
           const BakeObserver& observer, LitBuilding& lit) {
    Pass pass{scene, lit.sources, settings, loader, observer};
    auto& [job, lighting, joints, atlas, texels, transport, solution] = pass;
    note_dark_rooms(scene, texels, solution, loader);

    lit.root = colored_root(job, transport);
    lit.groups = colored_groups(job, atlas, solution);
    lit.lightmaps = make_pages(job, atlas, texels, solution.light);
    lit.lightmaps.fingerprint = lightmap_fingerprint(lit.root);
    for (std::size_t i = 0; i < lit.groups.size(); ++i) {
        lit.lightmaps.groups[i].fingerprint =
            lit.groups[i] ? lightmap_fingerprint(*lit.groups[i]) : 0;
    }
    lit.tally = {lighting.lamp_count(),
                 lighting.glowing_count(),
                 static_cast<std::size_t>(std::ranges::count_if(texels, &Texel::used)),
                 job.texel_size,
                 solution.bounces,
                 job.tracer.ray_count()};
}

LitBuilding bake_whole(const Layout& layout, std::optional<LightSources> sources,
                       const BakeLighting& settings, asset::Loader& loader,
                       const BakeObserver& observer) {
    Scene scene{layout, settings.doodad_shadows, loader};
    LitBuilding lit{.sources = sources_for(scene, std::move(sources), settings, loader)};
    scene.add_furniture(lit.sources.lights);
    if (settings.subdivide == 0) {
        light(scene, settings, loader, observer, lit);
        return lit;
    }
    // A draft shows where the light changes. The finer walls are then lit as any would be.
    constexpr float drafted = 0.25F;
    Subdivided finer = [&] {
        BakeLighting rough = settings;
        rough.quality = BakeQuality::draft;
        const BakeObserver first = part_of(observer, 0, drafted);
        const Pass draft{scene, lit.sources, rough, loader, first};
        return subdivide(draft.job, draft.atlas, draft.solution, settings.subdivide);
    }();
    Scene fine{layout, settings.doodad_shadows, loader, std::move(finer.groups)};
    fine.add_furniture(lit.sources.lights);
    light(fine, settings, loader, part_of(observer, drafted, 1), lit);
    lit.tally.added_triangles = finer.added_triangles;
    return lit;
}

} // namespace

Result<LitBuilding> bake(Layout layout, std::optional<LightSources> sources,
                         const BakeLighting& settings, asset::Loader& loader,
                         const BakeObserver& observer) {
    // Materials that look alike may still glow differently.
    std::iota(layout.same_material.begin(), layout.same_material.end(), 0);
    layout.lightmaps.reset();
    try {
        LitBuilding lit = bake_whole(layout, std::move(sources), settings, loader, observer);
        observer.progress(1);
        return lit;
    } catch (const Stopped&) {
        return core::caller_error("stopped", layout.location.name(),
                                  "the bake was stopped, and nothing was written");
    }
}

} // namespace diorama::wow::bake
