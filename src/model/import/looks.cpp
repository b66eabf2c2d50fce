#include "model/import/looks.hpp"

#include "asset/omissions.hpp"
#include "asset/rigged_asset.hpp"
#include "core/gamma.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "frame/lace.hpp"
#include "frame/textures.hpp"
#include "model/import/pictures.hpp"

#include <algorithm>

namespace diorama::importing {
namespace {

using Use = std::optional<model::TextureUse>;

bool lie_alike(const model::TextureUse& a, const model::TextureUse& b) {
    return a.uv_set == b.uv_set && a.transform == b.transform;
}

/// The ways in which a material's maps lie, of which a vertex has room for two. A map that would
/// need a third goes.
std::vector<model::TextureUse> choose_mappings(model::Material& material, bool& has_lost_map) {
    std::vector<model::TextureUse> mappings;
    for_each_map(material, [&](Use& use) {
        if (!use ||
            std::ranges::any_of(mappings, [&](auto& one) { return lie_alike(one, *use); })) {
            return;
        }
        if (mappings.size() < 2) {
            mappings.push_back(*use);
        } else {
            has_lost_map = true;
            use.reset();
        }
    });
    return mappings;
}

void lay_out(model::Surface& surface, std::span<const model::TextureUse> mappings) {
    std::vector<std::vector<glm::vec2>> sets;
    for (const model::TextureUse& mapping : mappings) {
        sets.push_back(uvs_of(surface, mapping));
    }
    if (!sets.empty()) {
        for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
            surface.vertices[i].uv = sets[0][i];
        }
        sets.erase(sets.begin());
    }
    surface.more_uv_sets = std::move(sets);
}

/// Makes the one pass that draws a material.
class PassMaker {
public:
    PassMaker(const model::Material& source, std::span<const model::TextureUse> mappings,
              const Pictures& pictures)
        : source_{source}, mappings_{mappings}, pictures_{pictures} {}

    /// `has_lights` is for a model that brings its own, which need light at every pixel.
    asset::MaterialPass make(bool has_vertex_colors, bool has_lights) {
        const bool is_glass = source_.transmission > 0;
        const Blend blend =
            source_.alpha == model::Alpha::blend || is_glass ? Blend::alpha : Blend::opaque;
        pass_.pass = blend == Blend::opaque ? Pass::solid : Pass::blended;
        Material& material = pass_.material;
        material = {.base = sampler_of(source_.base),
                    .color = core::plain(source_.color),
                    .blend = blend,
                    .alpha_cutoff = source_.alpha == model::Alpha::mask ? source_.alpha_cutoff : 0,
                    .opacity = 1 - source_.transmission * clearest_glass,
                    .depth_write = blend == Blend::opaque,
                    .two_sided = source_.two_sided,
                    .lit = source_.lit,
                    .vertex_colors = has_vertex_colors};
        if (source_.base && material.base.texture == nullptr) {
            material.base.texture = frame::stand_in(blend, false);
            if (frame::cuts_out(material) && material.two_sided) {
                frame::stand_in_with_lace(material);
            }
        }
        add_emission();
        if (source_.lit) {
            add_shading(has_lights);
        }
        if (material.emissive_map.texture || material.normal_map.texture || material.physical) {
            const auto kept = std::make_shared<MapFactors>(factors_);
            material.factors = kept.get();
            pass_.holds.push_back(kept);
        }
        return std::move(pass_);
    }

private:
    static constexpr float clearest_glass = 0.7F;

    Sampler sampler_of(const Use& use) {
        if (!use) {
            return {nullptr, true, true};
        }
        pass_.holds.push_back(pictures_[use->texture]);
        return {pictures_[use->texture].get(),
                use->repeat_u,
                use->repeat_v,
                use->mirror_u,
                use->mirror_v,
                use->nearest,
                !lie_alike(*use, mappings_[0])};
    }

    void add_emission() {
        const glm::vec3 emission = source_.emission;
        const float peak = std::max({emission.r, emission.g, emission.b});
        if (peak <= 0) {
            return;
        }
        Sampler& map = pass_.material.emissive_map;
        map = sampler_of(source_.emission_map);
        // An even glow keeps its hue, however bright it is.
        const float excess = map.texture ? 1 : std::max(peak, 1.0F);
        factors_.emissive = core::plain(core::to_display(emission / excess));
        if (map.texture == nullptr) {
            map.texture = source_.emission_map ? frame::stand_in(Blend::add_whole, false)
                                               : frame::stand_in(frame::StandIn::white);
        }
    }

    void add_shading(bool has_lights) {
        Material& material = pass_.material;
        if (source_.normal_map) {
            material.normal_map = sampler_of(source_.normal_map);
            factors_.normal = source_.normal_scale;
        }
        // Wholly rough metal is what an exporter leaves when it says nothing.
        const bool is_metal =
            source_.metal_rough_map || (source_.metalness > 0 && source_.roughness < 1);
        if (is_metal || source_.occlusion_map || has_lights) {
            material.physical = {.orm = source_.metal_rough_map
                                            ? sampler_of(source_.metal_rough_map)
                                            : Sampler{frame::stand_in(frame::StandIn::white)}};
            factors_.occlusion_map = sampler_of(source_.occlusion_map);
            factors_.occlusion = source_.occlusion_map ? source_.occlusion_strength : 0;
            factors_.roughness = source_.roughness;
            factors_.metalness = is_metal ? source_.metalness : 0;
        } else if (!source_.base) {
            // In the default light, what is brighter than this loses its shading.
            constexpr float brightest = 0.82F;
            const glm::vec4& color = source_.color;
            pass_.dimming = brightest / std::max({color.r, color.g, color.b, brightest});
        }
    }

    const model::Material& source_;
    std::span<const model::TextureUse> mappings_;
    const Pictures& pictures_;
    asset::MaterialPass pass_;
    MapFactors factors_;
};

} // namespace

std::shared_ptr<const asset::Asset> asset_of(model::Model model, const vfs::Location& file,
                                             asset::Loader& loader,
                                             const MaterialOverride& override_of,
                                             glm::vec3 offset) {
    std::vector<std::vector<model::Surface*>> users(model.materials.size());
    for (model::Mesh& mesh : model.meshes) {
        for (model::Surface& surface : mesh.surfaces) {
            users[surface.material].push_back(&surface);
        }
    }
    std::vector<asset::SurfaceMaterial> looks(users.size());
    for (std::size_t i = 0; i < users.size(); ++i) {
        std::optional<asset::SurfaceMaterial> other =
            override_of && !users[i].empty() ? override_of(model.materials[i]) : std::nullopt;
        if (other || users[i].empty()) {
            looks[i] = std::move(other).value_or(asset::SurfaceMaterial{});
            model.materials[i] = {};
            users[i].clear();
        }
    }
    if (!model.photometric) {
        model.lights.clear();
    }
    const Pictures pictures = load_pictures(model, file, loader);
    bool has_lost_map = false;
    for (std::size_t i = 0; i < users.size(); ++i) {
        if (users[i].empty()) {
            continue;
        }
        const auto mappings = choose_mappings(model.materials[i], has_lost_map);
        bool has_colors = false;
        for (model::Surface* surface : users[i]) {
            lay_out(*surface, mappings);
            has_colors = has_colors || !surface->color_sets.empty();
        }
        looks[i].passes = {PassMaker{model.materials[i], mappings, pictures}.make(
            has_colors, !model.lights.empty())};
    }
    if (has_lost_map) {
        asset::note_ignored(loader.warnings(), file.name(),
                            "the maps of a material that lie in a third way on its surface");
    }
    glm::mat4 to_stage{model.to_stage};
    to_stage[3] = {offset, 1};
    ModelInfo info{
        .file = core::to_utf8(file.name()),
        .to_stage = core::plain(to_stage),
        .map_units = model.metres_per_unit ? *model.metres_per_unit * core::map_units_in_metre : 1};
    return asset::rigged_asset(std::move(info), std::move(model), std::move(looks));
}

} // namespace diorama::importing
