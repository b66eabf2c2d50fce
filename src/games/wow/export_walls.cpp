#include "games/wow/export_walls.hpp"

#include "core/gamma.hpp"
#include "games/wow/play/extras.hpp"
#include "games/wow/play/materials.hpp"
#include "games/wow/play/paths.hpp"
#include "model/sample/shapes.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

using Facets = std::vector<const Facet*>;

glm::vec2 finite(glm::vec2 uv) {
    return core::is_finite({uv, 0}) ? uv : glm::vec2{0};
}

/// Gives a surface what its facets store, which are in the order of its triangles.
void add_channels(const Facets& facets, const Channels& channels, bool lightmapped,
                  model::Surface& surface) {
    const std::size_t second_uvs = lightmapped ? 1 : 0;
    const std::size_t first_carrier = second_uvs + channels.uv_sets - 1;
    const std::size_t carriers = extra::carrier_count(channels);
    surface.more_uv_sets.resize(first_carrier + carriers,
                                std::vector<glm::vec2>(surface.vertices.size()));
    surface.color_sets.resize(std::min<std::size_t>(surface.color_sets.size(), 1));
    for (std::size_t i = 0; i < surface.indices.size(); ++i) {
        const std::size_t vertex = surface.indices[i];
        const Corner& corner = facets[i / 3]->corners[i % 3];
        surface.vertices[vertex].uv = finite(corner.uvs[0]);
        for (std::size_t set = 1; set < channels.uv_sets; ++set) {
            surface.more_uv_sets[second_uvs + set - 1][vertex] = finite(corner.uvs[set]);
        }
        const glm::vec4 light = corner.light.color();
        const glm::vec4 shares = corner.layer_shares.color();
        const glm::vec3 shown = core::to_display(
            surface.color_sets.empty() ? glm::vec3{1} : glm::vec3{surface.color_sets[0][vertex]});
        const std::array<glm::vec2, 6> carried{{{light.r, light.g},
                                                {light.b, light.a},
                                                {shown.r, shown.g},
                                                {shown.b, corner.layer_weight.color().a},
                                                {shares.r, shares.g},
                                                {shares.b, shares.a}}};
        for (std::size_t set = 0; set < carriers; ++set) {
            surface.more_uv_sets[first_carrier + set][vertex] =
                carried[set] + extra::carried_offset;
        }
    }
}

model::Surface invisible_surface(const Facets& facets) {
    model::Surface surface;
    std::map<std::array<float, 4>, std::uint32_t> known;
    for (const Facet* facet : facets) {
        for (const Corner& corner : facet->corners) {
            const glm::vec3 at = corner.position;
            const auto [vertex, is_new] =
                known.try_emplace({at.x, at.y, at.z,
                                   static_cast<float>(corner.light.r + 256 * corner.light.g +
                                                      65536 * corner.light.b)},
                                  surface.vertices.size());
            if (is_new) {
                surface.vertices.push_back({at});
            }
            surface.indices.push_back(vertex->second);
        }
    }
    return surface;
}

} // namespace

std::vector<WallExporter::Object> WallExporter::objects_of(const wmo::Group& group,
                                                           const GroupLook* look) {
    const std::vector<Facet> facets = facets_of(group);
    const Channels channels = channels_of(group);
    std::map<std::size_t, Facets> batches;
    std::map<std::uint16_t, Facets> invisible; // By their flags.
    for (const Facet& facet : facets) {
        if (facet.material) {
            batches[facet.batch].push_back(&facet);
        } else if (core::is_finite(facet.middle())) {
            invisible[facet.flags].push_back(&facet);
        }
    }

    std::map<std::tuple<BatchClass, std::uint16_t, bool>, model::Mesh> drawn;
    Mesh mesh; // For one run of triangles at a time.
    mesh.vertices = look != nullptr ? look->mesh->vertices : mesh.vertices;
    for (std::size_t i = 0; look != nullptr && i < look->batches.size(); ++i) {
        const WallBatch& batch = look->batches[i];
        std::map<std::uint16_t, std::pair<Facets, std::vector<std::uint32_t>>> by_flags;
        auto corners = look->mesh->indices.begin() + batch.part.first;
        for (const Facet* facet : batches[batch.record]) {
            auto& [alike, indices] = by_flags[facet->flags];
            alike.push_back(facet);
            indices.insert(indices.end(), corners, corners + 3);
            corners += 3;
        }
        const bool lightmapped = batch.material.lightmap != nullptr;
        for (auto& [flags, run] : by_flags) {
            mesh.indices = std::move(run.second);
            model::Surface surface = sampling::surface_of(
                {&mesh, 0, static_cast<std::uint32_t>(mesh.indices.size())}, batch.material);
            surface.material = material_for(*run.first[0]->material, batch.material);
            add_channels(run.first, channels, lightmapped, surface);
            drawn[{run.first[0]->batch_class, flags, lightmapped}].surfaces.push_back(
                std::move(surface));
        }
    }

    std::vector<Object> objects;
    for (auto& [key, walls] : drawn) {
        const auto [batch_class, flags, lightmapped] = key;
        objects.push_back({std::move(walls),
                           {{extra::face_flags, static_cast<double>(flags)},
                            {extra::batch_class, static_cast<double>(batch_class)}}});
        if (lightmapped) {
            objects.back().extras[extra::lightmapped] = 1.0;
        }
        if (extra::carrier_count(channels) > 0) {
            objects.back().extras[extra::carriers] =
                static_cast<double>(channels.uv_sets + (lightmapped ? 1 : 0));
        }
    }
    for (const auto& [flags, alike] : invisible) {
        model::Surface surface = invisible_surface(alike);
        surface.material = invisible_material();
        add_channels(alike, {.light = channels.light}, false, surface);
        objects.push_back({{.surfaces = {std::move(surface)}},
                           {{extra::face_flags, static_cast<double>(flags)}}});
        if (channels.light) {
            objects.back().extras[extra::carriers] = 1.0;
        }
    }
    return objects;
}

std::size_t WallExporter::material_for(std::size_t record, const Material& drawn) {
    const std::size_t look = cache_.index_for({&drawn, 1});
    const auto [known, is_new] = materials_.try_emplace({record, look}, look);
    if (!is_new) {
        return known->second;
    }
    // Materials that look alike share one of the cache's, and the first takes it.
    if (!model_.materials[look].extras.empty()) {
        known->second = model_.materials.size();
        model_.materials.push_back(model_.materials[look]);
    }
    const wmo::Material& stored = root_.materials[record];
    model::Material& material = model_.materials[known->second];
    material.name = material_name(root_, record);
    material.extras = {{extra::material, static_cast<double>(record)},
                       {extra::shader, static_cast<double>(stored.shader)},
                       {extra::flags, static_cast<double>(stored.flags)},
                       {extra::blend, static_cast<double>(stored.blend)}};
    const std::vector<std::uint32_t> fields = used_textures(stored);
    const std::array own{stored.first_texture, stored.second_texture, stored.third_texture};
    for (std::size_t i = 0; i < std::clamp<std::size_t>(fields.size(), 1, own.size()); ++i) {
        material.extras[extra::textures[i]] = texture_name(root_, own[i]);
    }
    return known->second;
}

std::size_t WallExporter::invisible_material() {
    if (!invisible_) {
        invisible_ = model_.materials.size();
        model_.materials.push_back({.name = "Invisible", .two_sided = true});
    }
    return *invisible_;
}

} // namespace diorama::wow
