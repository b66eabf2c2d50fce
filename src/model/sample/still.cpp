// Exports what does not move: buildings, maps and ordinary meshes.
#include "asset/names.hpp"
#include "core/try.hpp"
#include "frame/view_builder.hpp"
#include "model/sample/material_cache.hpp"
#include "model/sample/recorder.hpp"
#include "model/sample/shapes.hpp"
#include "scene/scene.hpp"

#include <fmt/core.h>

namespace diorama::sampling {
namespace {

using model::Model;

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

View view_of(scene::Scene& staged) {
    View view;
    const FrameOptions everything{.culling = Culling::none, .effects = false};
    frame::ViewBuilder builder{view, {}, {}, everything};
    staged.draw(builder);
    return view;
}

void add_surfaces(const Placed& placed, MaterialCache& materials, model::Mesh& mesh) {
    for (const auto& [part, material] : placed.parts) {
        mesh.surfaces.emplace_back(surface_of(part, *material)).material =
            materials.index_for({material, 1});
    }
}

} // namespace

void add_collision(const asset::CellGraph& place, Model& model) {
    std::vector<asset::Triangle> triangles;
    place.collect(collision::grown(place.room_bounds(), 1), triangles);
    model::Surface surface{.material = model.materials.size()};
    for (const asset::Triangle& triangle : triangles) {
        for (const glm::vec3& corner : std::ranges::all_of(triangle, core::is_finite)
                                           ? triangle
                                           : std::span<const glm::vec3>{}) {
            surface.indices.push_back(static_cast<std::uint32_t>(surface.vertices.size()));
            surface.vertices.push_back({corner});
        }
    }
    if (!surface.indices.empty()) {
        model.materials.push_back({.name = "Collision", .two_sided = true});
        model.nodes.push_back(
            {.name = "Collision", .mesh = model.meshes.size(), .scene = "Collision"});
        model.meshes.push_back({"Collision", {std::move(surface)}, true});
    }
}

model::Mesh still_mesh(std::shared_ptr<const asset::Asset> asset, asset::Loader& loader,
                       MaterialCache& materials) {
    scene::Scene staged{loader, SceneId::world, {}, nullptr};
    staged.add(InstanceId{1}, std::move(asset), {}, 0, {});
    const View view = view_of(staged);
    model::Mesh mesh;
    for (const Placed& placed : placed_in(view)) {
        add_surfaces(placed, materials, mesh);
    }
    return mesh;
}

Result<> record_still(asset::Document& document, const ConvertOptions& options, Model& model) {
    asset::Loader& loader = document.loader();
    const Result<std::shared_ptr<const asset::Asset>> asset = loader.asset(document);
    DIORAMA_TRY(asset);
    const Result<asset::Setup> setup =
        asset::choose_setup(**asset, options.variants, options.appearance, loader);
    DIORAMA_TRY(setup);
    title(model, (*asset)->info());
    scene::Scene staged{loader, SceneId::world, {}, nullptr};
    const scene::SceneNode& node = staged.add(InstanceId{1}, *asset, {}, 0, *setup);
    const View view = view_of(staged);

    MaterialCache materials{model};
    std::map<const Mesh*, std::size_t> meshes;
    std::map<std::string_view, int> counts;
    for (const Placed& placed : placed_in(view)) {
        const std::string_view noun = loader.games().part_kind(placed.kind).node_name;

        const std::string name = fmt::format("{} {}", noun, counts[noun]++);
        const auto [mesh, is_new] = meshes.emplace(placed.mesh, model.meshes.size());
        model.nodes.push_back({.name = name,
                               .pose = pose_of(core::to_glm(view.copies[placed.copy].transform)),
                               .mesh = mesh->second});
        if (is_new) {
            add_surfaces(placed, materials, model.meshes.emplace_back(model::Mesh{name}));
        }
    }
    if (const asset::CellGraph* place = node.instance->cell_graph()) {
        add_collision(*place, model);
    }
    staged.report_warnings();
    return {};
}

} // namespace diorama::sampling
