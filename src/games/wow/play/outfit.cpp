#include "games/wow/play/outfit.hpp"

#include "frame/lace.hpp"
#include "frame/textures.hpp"
#include "games/wow/play/doodad_shaders.hpp"
#include "games/wow/play/doodad_skins.hpp"
#include "games/wow/play/materials.hpp"
#include "games/wow/play/part_kinds.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

constexpr std::size_t no_track = SIZE_MAX;
constexpr std::uint8_t weight_is_no_opacity = 0x40; ///< In a batch's flags.

/// An entry of -1, or none, becomes an index that nothing has.
std::size_t looked_up(const std::vector<std::int16_t>& lookup, std::size_t index) {
    return index < lookup.size() ? static_cast<std::size_t>(lookup[index]) : no_track;
}

void stand_in_for_base(Material& material) {
    // The usual glow, in place of a reflection, would wash out the whole model.
    const bool sheen = material.uv_from == UvSource::sphere && material.blend == Blend::additive;
    material.base.texture =
        sheen ? frame::stand_in(frame::StandIn::clear) : frame::stand_in(material.blend, false);
    if (frame::cuts_out(material) && material.two_sided) {
        frame::stand_in_with_lace(material);
    }
}

} // namespace

Material DoodadBatch::material_at(const m2::Model& model, const Moment& moment) const {
    const auto share = [&](std::size_t track) {
        return track < model.opacities.size() ? moment.sample(model.opacities[track], 1.0F) : 1;
    };
    glm::vec4 tint{1};
    if (color < model.colors.size()) {
        const m2::ColorTracks& tracks = model.colors[color];
        tint = {moment.sample(tracks.color, glm::vec3{1}), moment.sample(tracks.alpha, 1.0F)};
    }
    Material made = material;
    made.color = core::plain(glm::vec4{glm::vec3{tint}, 1});
    made.opacity = core::clamp_finite(tint.a * share(opacity), 0.0F, 1.0F);
    made.uv = moment.uv_transform(uv_transforms[0]);
    if (std::optional<Layers>& layers = made.layers) {
        layers->second_uv = moment.uv_transform(uv_transforms[1]);
        layers->third_uv = moment.uv_transform(uv_transforms[2]);
        layers->weights = {share(weights[0]), share(weights[1]), share(weights[2])};
    }
    return made;
}

Outfit::Outfit(const m2::Model& model, const Mesh& mesh,
               std::vector<std::shared_ptr<const Texture>> worn,
               std::span<const std::uint16_t> chosen_geosets, std::size_t most_particles)
    : textures{std::move(worn)}, is_drawn(textures.size()) {
    const std::vector<std::uint16_t> shown = shown_geosets(model, chosen_geosets);
    for (const m2::Batch& record : model.batches) {
        const m2::Submesh submesh = record.submesh < model.submeshes.size()
                                        ? model.submeshes[record.submesh]
                                        : m2::Submesh{};
        if (submesh.index_count >= 3 && std::ranges::binary_search(shown, submesh.geoset) &&
            std::uint64_t{submesh.first_index} + submesh.index_count <= mesh.indices.size()) {
            add_batch(model, record, {&mesh, submesh.first_index, submesh.index_count / 3 * 3});
        }
    }
    std::ranges::stable_sort(batches, {}, [](const DoodadBatch& batch) {
        const bool solid = is_solid(batch.source.filter);
        return std::tuple{!solid, solid ? 0 : batch.source.priority, batch.source.layer};
    });
    for (std::size_t i = 0; i < model.emitters.size(); ++i) {
        const std::size_t texture = model.emitters[i].texture;
        emitters.emplace_back(model, i,
                              texture < textures.size() ? textures[texture].get() : nullptr,
                              most_particles);
    }
    for (std::size_t i = 0; i < model.ribbons.size(); ++i) {
        ribbons.emplace_back(model, i, textures);
    }
}

void Outfit::add_batch(const m2::Model& model, const m2::Batch& record, MeshPart part) {
    const m2::Material state = record.material < model.materials.size()
                                   ? model.materials[record.material]
                                   : m2::Material{};
    const DoodadShader shader = shader_of(record, model);
    std::array<Sampler, 3> samplers;
    for (std::size_t k = 0;
         k < std::min<std::size_t>(shader.textures, std::max<int>(record.texture_count, 1)); ++k) {
        if (const std::size_t i = looked_up(model.texture_lookup, record.texture + k);
            i < textures.size()) {
            const std::uint32_t flags = model.textures[i].flags;
            samplers[k] = {textures[i].get(), (flags & m2::Texture::repeat_u) != 0,
                           (flags & m2::Texture::repeat_v) != 0};
            is_drawn[i] = true;
        }
    }
    Material material = material_for(state);
    material.base = samplers[0];
    material.uv_from = shader.uvs[0];
    if (material.base.texture == nullptr) {
        stand_in_for_base(material);
    }
    // With a texture missing, a formula over several would make nonsense of the rest.
    const bool is_whole = std::all_of(
        samplers.begin() + 1, samplers.begin() + static_cast<std::ptrdiff_t>(shader.textures),
        [](const Sampler& one) { return one.texture != nullptr; });
    if (is_whole && (shader.textures > 1 || shader.fades_at_edges)) {
        material.layers = Layers{.combine = shader.combine,
                                 .second_from = shader.uvs[1],
                                 .third_from = shader.uvs[2],
                                 .second = samplers[1],
                                 .third = samplers[2],
                                 .alpha = shader.alpha,
                                 .fades_at_edges = shader.fades_at_edges};
    }

    Source source = source_for(batch_part.name, building_blend(state.blend));
    source.index = record.submesh;
    source.layer = record.layer;
    source.priority = record.priority; // NOLINT(bugprone-signed-char-misuse): it is a number.
    const auto transform = [&](std::size_t k) {
        return looked_up(model.uv_transform_lookup, record.uv_transform + k);
    };
    const auto weight = [&](std::size_t k) {
        return shader.is_weighted ? looked_up(model.opacity_lookup, record.opacity + k) : no_track;
    };
    batches.push_back(
        {part,
         material,
         source,
         static_cast<std::size_t>(record.color),
         (record.flags & weight_is_no_opacity) != 0
             ? no_track
             : looked_up(model.opacity_lookup, record.opacity),
         {transform(0), transform(1), transform(shader.uvs[2] == UvSource::first ? 0 : 2)},
         {weight(0), weight(1), weight(2)}});
}

} // namespace diorama::wow
