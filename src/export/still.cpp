// Exports what does not move: buildings, maps and ordinary meshes.
#include "export/palette.hpp"
#include "export/recorder.hpp"
#include "export/shapes.hpp"
#include "stage/names.hpp"
#include "stage/scene.hpp"
#include "stage/view_builder.hpp"

#include <fmt/core.h>

namespace diorama::exporting {
namespace {

using model::Scene;

/// One mesh in one place.
struct Placed {
    std::uint32_t copy = 0;
    const Mesh* mesh = nullptr;
    std::string_view kind;
    std::vector<std::pair<MeshPart, const Material*>> parts;
};

std::vector<Placed> placed_in(const View& view) {
    std::vector<Placed> all;
    std::map<std::pair<std::uint32_t, const Mesh*>, std::size_t> places;
    for (const Pass pass : {Pass::solid, Pass::decal, Pass::water, Pass::blended}) {
        for (const Item& item : view.items(pass)) {
            const auto& range = std::get<MeshRange>(item.geometry);
            for (std::uint32_t copy = range.first_copy; copy < range.first_copy + range.copy_count;
                 ++copy) {
                for (const MeshPart& part :
                     std::span{view.parts}.subspan(range.first_part, range.part_count)) {
                    const auto [place, is_new] = places.try_emplace({copy, part.mesh}, all.size());
                    if (is_new) {
                        all.push_back({copy, part.mesh, item.source.kind});
                    }
                    all[place->second].parts.emplace_back(part, &item.material);
                }
            }
        }
    }
    return all;
}

void add_collision(const stage::Place& place, Scene& scene) {
    std::vector<stage::Triangle> triangles;
    place.collect(collision::grown(place.bounds(), 1), triangles);
    Scene::Primitive primitive{.paint = scene.paints.size()};
    for (const stage::Triangle& triangle : triangles) {
        for (const glm::vec3& corner : std::ranges::all_of(triangle, core::is_finite)
                                           ? triangle
                                           : std::span<const glm::vec3>{}) {
            primitive.indices.push_back(static_cast<std::uint32_t>(primitive.positions.size()));
            primitive.positions.push_back(corner);
        }
    }
    if (!primitive.indices.empty()) {
        scene.paints.push_back({.name = "Collision", .two_sided = true});
        scene.nodes.push_back(
            {.name = "Collision", .mesh = scene.meshes.size(), .collision = true});
        scene.meshes.push_back({"Collision", {std::move(primitive)}});
    }
}

} // namespace

Result<> record_still(std::shared_ptr<const stage::Asset> asset,
                      const stage::Conversion& conversion, stage::Loader& loader, Scene& scene) {
    const Result<stage::Setup> setup =
        stage::choose_setup(asset->info(), conversion.doodad_set, {});
    if (!setup) {
        return setup.error();
    }
    title(scene, asset->info());
    stage::Scene staged{loader, SceneId::world, {}, nullptr};
    const stage::Actor& actor = staged.add(InstanceId{1}, std::move(asset), {}, 0, *setup);
    View view;
    const FrameOptions everything{.culling = Culling::none, .effects = false};
    stage::ViewBuilder builder{view, {}, {}, everything};
    staged.draw(builder);

    Palette palette{scene};
    std::map<const Mesh*, std::size_t> meshes;
    std::map<std::string_view, int> counts;
    for (const Placed& placed : placed_in(view)) {
        const std::string_view noun = placed.kind == "batch"    ? "Doodad"
                                      : placed.kind == "walls"  ? "Group"
                                      : placed.kind == "liquid" ? "Liquid"
                                                                : "Mesh";
        const std::string name = fmt::format("{} {}", noun, counts[noun]++);
        const auto [mesh, is_new] = meshes.emplace(placed.mesh, scene.meshes.size());
        scene.nodes.push_back({.name = name,
                               .pose = pose_of(core::to_glm(view.copies[placed.copy].transform)),
                               .mesh = mesh->second});
        if (is_new) {
            scene.meshes.push_back({name});
            for (const auto& [part, material] : placed.parts) {
                Scene::Primitive& primitive =
                    scene.meshes.back().primitives.emplace_back(primitive_of(part, *material));
                primitive.paint = palette.paint_for({material, 1});
            }
        }
    }
    if (const stage::Place* place = actor.instance->place()) {
        add_collision(*place, scene);
    }
    staged.report_warnings();
    return {};
}

} // namespace diorama::exporting
