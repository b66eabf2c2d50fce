// A model's textures and layers, and the neutral Material that each layer is at a moment.
#pragma once

#include "diorama/frame.hpp"
#include "games/warcraft/play/curve.hpp"
#include "games/warcraft/play/teams.hpp"

namespace diorama::warcraft {

/// Solid layers are drawn first and write depth; the rest are sorted and blended.
constexpr bool is_solid(mdx::FilterMode filter) {
    return filter <= mdx::FilterMode::transparent;
}

/// Particles and decals number their modes differently from layers. An unknown one blends.
mdx::FilterMode layer_filter(mdx::ParticleFilter filter);

/// Blending, depth writes and the alpha cutoff of a filter mode.
Material material_for(mdx::FilterMode filter);

/// As MDL text spells it; "Unknown" for a number that is no mode.
std::string_view filter_name(mdx::FilterMode filter);
Source source_for(std::string_view kind, mdx::FilterMode filter);

/// A layer with less alpha than this is not drawn.
constexpr float least_alpha = 0.01F;

struct ModelTexture {
    std::shared_ptr<const Texture> file; ///< Null when it is missing, or is a team's.
    std::uint32_t replaceable_id = 0;
    bool repeat_u = false;
    bool repeat_v = false;

    /// Its texture is null when the file is missing.
    Sampler sampler(const Team& team) const;
};

struct Layer {
    static constexpr std::size_t slot_count = 6;

    mdx::FilterMode filter = mdx::FilterMode::none; ///< Always a known mode.
    Material constant;                              ///< What no track changes.
    Curve<float> alpha;
    Curve<std::int32_t> texture;
    std::optional<std::size_t> texture_animation;

    struct Physical {
        std::array<Curve<std::int32_t>, slot_count> textures; ///< By mdx::TextureSlot.
        Curve<float> emissive_gain;
        Curve<glm::vec3> fresnel_color;
        Curve<float> fresnel_opacity;
        Curve<float> fresnel_team_color;
    };
    std::unique_ptr<const Physical> physical;
};

struct LayeredMaterial {
    int priority = 0;
    std::vector<Layer> layers; ///< An HD material of version 900 or 1000 has become one.
};

class Materials {
public:
    explicit Materials(const LoadContext& context);

    /// Null for an id that is not in the file.
    const LayeredMaterial* material(std::int32_t id) const;
    const ModelTexture* texture(std::int32_t id) const;

    /// A missing texture is replaced by a stand-in, which is a spot when `particle` is set.
    Material at(const Layer& layer, const Moment& moment, const Team& team, bool particle) const;

private:
    Sampler sampler(const Curve<std::int32_t>& id, const Moment& moment, const Team& team) const;
    void add_physical(const Layer::Physical& maps, const Moment& moment, const Team& team,
                      Material& material) const;

    std::vector<ModelTexture> textures_;
    std::vector<LayeredMaterial> materials_;
    std::vector<TransformCurves> texture_animations_;
};

/// Loads the files of texture records, side by side.
std::vector<ModelTexture> load_textures(std::span<const mdx::Texture> records,
                                        const LoadContext& context);

} // namespace diorama::warcraft
