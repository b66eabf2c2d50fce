#include "games/wow/export.hpp"

#include "asset/names.hpp"
#include "core/extensions.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/export_walls.hpp"
#include "games/wow/play/extras.hpp"
#include "games/wow/play/paths.hpp"
#include "games/wow/play/side_files.hpp"
#include "model/sample/recorder.hpp"
#include "model/sample/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::wow {
namespace {

std::string in_hexadecimal(const core::Bytes& bytes) {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

/// The triangles that are only solid stay, for a program that drops the markers' scene.
wmo::Group without_walls(const wmo::Group& group) {
    wmo::Group bare = wmo::without_triangles(group);
    const Channels channels = channels_of(group);
    bare.uv_sets.resize(channels.uv_sets);
    bare.color_sets.resize(group.color_sets.size());
    bare.layer_shares.resize(channels.layer_shares ? 1 : 0);
    for (const Facet& facet : facets_of(group)) {
        if (facet.material) {
            continue;
        }
        bare.wide_faces.push_back({facet.flags, wmo::WideFace::invisible});
        for (const Corner& corner : facet.corners) {
            bare.wide_indices.push_back(static_cast<std::uint32_t>(bare.positions.size()));
            bare.positions.push_back(corner.position);
            if (channels.light) {
                bare.color_sets[0].push_back(corner.light);
            }
        }
    }
    // Which kind of face record it has must show, even with no faces.
    if (group.wide_faces.empty()) {
        for (const wmo::WideFace face : std::exchange(bare.wide_faces, {})) {
            bare.faces.push_back({static_cast<std::uint8_t>(face.flags), wmo::Face::invisible});
        }
    } else {
        bare.wide_faces.emplace_back();
    }
    return bare;
}

class Exporter {
public:
    Exporter(const Layout& layout, std::optional<std::size_t> doodad_set, asset::Loader& loader,
             model::Model& model)
        : layout_{layout}, root_{layout.root}, doodad_set_{doodad_set}, loader_{loader},
          model_{model}, materials_{model}, walls_{root_, materials_, model} {
        model::Extras& extras = model_.nodes.emplace_back(model::Node{extra::records_node}).extras;
        extras[extra::format_version] = double{extra::version};
        extras[extra::root_records] = in_hexadecimal(wmo::write(root_));
        const vfs::Location& location = layout.location;
        if (const auto lights = read_beside(location, light_sources_path(location.path), loader)) {
            extras[extra::lights_file] = core::to_utf8(core::decode_text(lights->bytes));
        }
        add({.name = "Markers", .scene = extra::markers_scene}, extra::markers, 0);
    }

    void add_group(std::size_t number) {
        std::optional<wmo::Group> records = load_group(layout_.location, root_, number, loader_);
        if (!records) {
            return;
        }
        const Cell& cell = layout_.graph.cells()[number];
        const GroupShape shape{*std::move(records), root_, layout_.graph, number};
        const bool is_drawn = cell.drawn && !shape.is_antiportal();
        model_.nodes[0].extras[extra::group_records(number)] =
            in_hexadecimal(wmo::write(is_drawn ? without_walls(shape.records()) : shape.records()));

        const std::string own =
            core::to_utf8(wmo::name_at(root_.group_names, root_.groups[number].name));
        const std::string name =
            (cell.indoors ? "indoor" : "outdoor") + (own.empty() ? "" : '_' + own);
        const std::size_t parent = add({.name = name}, extra::group, number);
        const GroupLook look{shape, number, layout_, doodad_set_, loader_};
        for (auto& [mesh, extras] :
             walls_.objects_of(shape.records(), is_drawn ? &look : nullptr)) {
            const bool is_marker = !extras.contains(extra::batch_class);
            add({.name = is_marker ? "collision_" + own : name,
                 .parent = is_marker ? std::nullopt : std::optional{parent},
                 .extras = std::move(extras),
                 .scene = is_marker ? extra::markers_scene : ""},
                extra::group, number, std::move(mesh));
        }
        add_liquid(look, !shape.records().liquid.empty(), number, parent);
        for (const Furnishing& one : look.furniture) {
            doodad_models_.emplace(one.index, one.model);
        }
        looks_.push_back(look);
    }

    /// Those of other sets than the chosen one are empty nodes.
    void add_doodads() {
        std::map<const Doodad*, std::optional<std::size_t>> meshes;
        for (std::size_t i = 0; i < root_.doodads.size(); ++i) {
            const std::string path = model_name(root_, root_.doodads[i]);
            model::Node node{.name = fmt::format("Doodad {}", i),
                             .pose = sampling::pose_of(transform_of(root_.doodads[i])),
                             .extras = {{extra::model, path}, {extra::set, set_name_of(root_, i)}}};
            if (const auto shown = doodad_models_.find(i); shown != doodad_models_.end()) {
                const auto [mesh, is_new] = meshes.try_emplace(shown->second.get());
                if (is_new) {
                    mesh->second = keep(sampling::still_mesh(shown->second, loader_, materials_),
                                        std::string{core::stem_of(path)});
                }
                node.mesh = mesh->second;
            }
            add(std::move(node), extra::doodad, i);
        }
    }

    void add_markers() {
        for (std::size_t i = 0; i < root_.lights.size(); ++i) {
            add(marker(fmt::format("Light {}", i), root_.lights[i].position), extra::light, i);
        }
        for (std::size_t i = 0; i < root_.fogs.size(); ++i) {
            add(marker(fmt::format("Fog {}", i), root_.fogs[i].center), extra::fog, i);
        }
        const std::size_t material = model_.materials.size();
        if (!root_.portals.empty()) {
            model_.materials.push_back({.name = "Portal",
                                        .color = {1, 0.9F, 0.25F, 0.3F},
                                        .alpha = model::Alpha::blend,
                                        .two_sided = true});
        }
        for (std::size_t i = 0; i < root_.portals.size(); ++i) {
            model::Surface sheet{.material = material};
            for (const glm::vec3 corner : layout_.graph.outline(i)) {
                const auto last = static_cast<std::uint32_t>(sheet.vertices.size());
                sheet.vertices.push_back({corner});
                if (last >= 2) {
                    sheet.indices.insert(sheet.indices.end(), {0, last - 1, last});
                }
            }
            add({.name = fmt::format("portal_{}", i), .scene = extra::markers_scene}, extra::portal,
                i, {.surfaces = {std::move(sheet)}, .is_collision = true});
        }
    }

private:
    static model::Node marker(std::string name, glm::vec3 position) {
        return {.name = std::move(name),
                .pose = {core::is_finite(position) ? position : glm::vec3{0}}};
    }

    std::optional<std::size_t> keep(model::Mesh mesh, std::string name) {
        std::erase_if(mesh.surfaces, [](const model::Surface& one) { return one.indices.empty(); });
        if (mesh.surfaces.empty()) {
            return std::nullopt;
        }
        mesh.name = std::move(name);
        model_.meshes.push_back(std::move(mesh));
        return model_.meshes.size() - 1;
    }

    /// A name that is taken is numbered as Blender would number it.
    std::size_t add(model::Node node, const char* kind, std::size_t number, model::Mesh mesh = {}) {
        if (const std::size_t earlier = name_counts_[node.name]++; earlier > 0) {
            node.name += fmt::format(".{:03}", earlier);
        }
        node.extras[kind] = static_cast<double>(number);
        node.mesh = node.mesh ? node.mesh : keep(std::move(mesh), node.name);
        model_.nodes.push_back(std::move(node));
        return model_.nodes.size() - 1;
    }

    void add_liquid(const GroupLook& look, bool has_records, std::size_t number,
                    std::size_t parent) {
        model::Mesh mesh;
        for (const Pool& pool : look.pools) {
            const MeshPart all{pool.mesh.get(), 0,
                               static_cast<std::uint32_t>(pool.mesh->indices.size())};
            mesh.surfaces.emplace_back(sampling::surface_of(all, pool.material)).material =
                materials_.index_for({&pool.material, 1});
        }
        if (!look.pools.empty() || has_records) {
            add({.name = fmt::format("Liquid {}", number), .parent = parent}, extra::liquid, number,
                std::move(mesh));
        }
    }

    const Layout& layout_;
    const wmo::Root& root_;
    std::optional<std::size_t> doodad_set_;
    asset::Loader& loader_;
    model::Model& model_;
    sampling::MaterialCache materials_;
    WallExporter walls_;
    std::map<std::string, std::size_t> name_counts_;
    std::map<std::size_t, std::shared_ptr<const Doodad>> doodad_models_;
    std::vector<GroupLook> looks_; ///< The materials know their textures by address.
};

} // namespace

Result<> export_building(const Building& building, const ConvertOptions& options,
                         asset::Loader& loader, model::Model& model) {
    const Layout& layout = building.layout();
    const Result<asset::Setup> setup =
        asset::choose_setup(building, options.variants, options.appearance, loader);
    DIORAMA_TRY(setup);
    sampling::title(model, building.info());
    // A building has no front. So it faces as `build` takes a mesh to, and keeps its axes.
    model.to_stage = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}};
    model.lose("skyboxes", Paths{loader, layout.location}.skybox(layout.root).empty() ? 0 : 1);
    if (!layout.root.doodads.empty()) {
        model.losses.emplace("any motion, particles and room light of doodads");
    }

    Exporter exporter{layout, setup->choice(doodad_set_variant), loader, model};
    for (std::size_t i = 0; i < layout.root.groups.size(); ++i) {
        exporter.add_group(i);
    }
    exporter.add_doodads();
    exporter.add_markers();
    const std::size_t nodes = model.nodes.size();
    sampling::add_collision(*building.instantiate(*setup)->cell_graph(), model);
    if (model.nodes.size() > nodes) {
        model.nodes.back().extras[extra::ignored] = 1.0;
    }
    return {};
}

} // namespace diorama::wow
