#include "games/warcraft/format/versions.hpp"

#include "games/warcraft/format/matrix_groups.hpp"
#include "games/warcraft/format/walk.hpp"

#include <algorithm>
#include <map>

namespace diorama::warcraft::mdx {
namespace {

constexpr std::size_t slot_count = static_cast<std::size_t>(TextureSlot::reflection) + 1;

/// The layer with nothing but the texture in that slot, as versions before 1100 store it.
Layer with_one_texture(Layer layer, TextureSlot slot) {
    const auto found = std::ranges::find(layer.textures, slot, &LayerTexture::slot);
    layer.textures = {found == layer.textures.end() ? LayerTexture{{no_id}} : *found};
    return layer;
}

bool is_hd(const Layer& layer) {
    return layer.shader == Shader::hd || layer.shader == Shader::crystal ||
           layer.textures.size() > 1;
}

/// A group's bones share a vertex equally, so it takes those with at least half the largest weight.
void weights_to_groups(Geoset& geoset) {
    // Each vertex's heaviest bone alone is the last resort, so those groups are made first.
    std::map<std::vector<std::int32_t>, std::uint8_t> groups;
    const auto group_for = [&](const std::vector<std::int32_t>& bones, std::uint8_t otherwise) {
        if (groups.size() < most_matrix_groups && groups.emplace(bones, groups.size()).second) {
            geoset.group_sizes.push_back(static_cast<std::uint32_t>(bones.size()));
            geoset.group_nodes.insert(geoset.group_nodes.end(), bones.begin(), bones.end());
        }
        return groups.contains(bones) ? groups[bones] : otherwise;
    };
    geoset.vertex_groups.clear();
    geoset.group_sizes.clear();
    geoset.group_nodes.clear();
    for (const auto& [bones, weights] : geoset.skin) {
        geoset.vertex_groups.push_back(
            group_for({bones[std::ranges::max_element(weights) - weights.begin()]}, 0));
    }
    for (std::size_t i = 0; i < geoset.skin.size(); ++i) {
        const auto& [bones, weights] = geoset.skin[i];
        std::vector<std::int32_t> heavy;
        for (std::size_t k = 0; k < bones.size(); ++k) {
            if (weights[k] > 0 && 2 * weights[k] >= std::ranges::max(weights)) {
                heavy.push_back(bones[k]);
            }
        }
        std::ranges::sort(heavy);
        geoset.vertex_groups[i] =
            heavy.empty() ? geoset.vertex_groups[i] : group_for(heavy, geoset.vertex_groups[i]);
    }
}

/// Version 800 would draw every level of detail at once. Their geosets stay, so that no id changes.
void to_classic(Model& model) {
    for (Geoset& geoset : model.geosets) {
        if (!geoset.skin.empty()) {
            weights_to_groups(geoset);
        }
        if (geoset.level_of_detail > 0) {
            geoset.indices.assign(geoset.positions.empty() ? 0 : 3, 0);
            geoset.face_types = {Primitive::triangles};
            geoset.face_counts = {static_cast<std::uint32_t>(geoset.indices.size())};
        }
        geoset.sequence_extents.resize(model.sequences.size(), geoset.extent);
    }
    for (PopcornEmitter& emitter : std::exchange(model.popcorn_emitters, {})) {
        emitter.node.flags &= Node::is_bone - 1;
        model.helpers.push_back(std::move(emitter.node));
    }
    model.face_effects.clear();
    model.bind_poses.clear();
    for_each_list(model, [&](core::Tag tag, const auto&, std::uint32_t first_version) {
        std::erase_if(model.chunks, [&](const Chunk& chunk) {
            return chunk.tag == tag && first_version > version::classic;
        });
    });
}

} // namespace

Material in_form_of(std::uint32_t file_version, Material material) {
    std::vector<Layer>& layers = material.layers;
    const bool is_split = material.shader.value == Material::hd_shader && !layers.empty() &&
                          layers[0].textures.size() <= 1;
    if (is_split && !names_material_shaders(file_version)) {
        std::vector<LayerTexture> textures;
        for (std::size_t i = 0; i < std::min(layers.size(), slot_count); ++i) {
            textures.push_back(with_one_texture(layers[i], TextureSlot::diffuse).textures[0]);
            textures.back().slot = static_cast<TextureSlot>(i);
        }
        layers.resize(1);
        layers[0].textures = std::move(textures);
        layers[0].shader = Shader::hd;
    }
    if (names_material_shaders(file_version) && layers.size() == 1 && is_hd(layers[0])) {
        const Layer whole = std::move(layers[0]);
        layers.clear();
        for (std::size_t i = 0; i < slot_count; ++i) {
            layers.push_back(with_one_texture(whole, static_cast<TextureSlot>(i)));
        }
        material.shader = {std::string{Material::hd_shader}};
    }
    for (Layer& layer : layers) {
        if (file_version < version::texture_lists && layer.textures.size() != 1) {
            layer = with_one_texture(layer, TextureSlot::diffuse);
        }
    }
    return material;
}

bool is_known_version(std::uint32_t file_version) {
    constexpr std::uint32_t step = 100;
    return file_version >= version::classic && file_version <= version::latest &&
           file_version % step == 0;
}

void change_version(Model& model, std::uint32_t file_version) {
    model.wrong_version.reset();
    if (file_version == std::exchange(model.version, file_version)) {
        return;
    }
    if (file_version < version::reforged) {
        to_classic(model);
    }
    for (Geoset& geoset : model.geosets) {
        geoset.skin_width = SkinWidth::by_version;
    }
    for (Camera& camera : model.cameras) {
        camera.header.reset();
    }
}

} // namespace diorama::warcraft::mdx
