// A neutral model's materials as layers, and its pictures as textures.
#include "core/extensions.hpp"
#include "core/gamma.hpp"
#include "core/text.hpp"
#include "frame/texel.hpp"
#include "frame/textures.hpp"
#include "games/warcraft/exchange/importing.hpp"
#include "games/warcraft/play/teams.hpp"
#include "image/image.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

using enum model::Channel::Target;
using mdx::FilterMode;

constexpr float game_cutoff = 0.75F;
constexpr int plain_side = 8; ///< Of a texture of one colour.

/// Whether a name holds these letters, whatever stands between them and in any case.
bool is_called(std::string_view name, std::string_view letters) {
    std::string plain = core::lower_case(name);
    std::erase_if(plain, [](char letter) { return letter < 'a' || letter > 'z'; });
    return plain.find(letters) != std::string::npos;
}

bool wears_team_color(const model::Material& material) {
    return is_called(material.name, "teamcolo");
}

/// As large as the largest of the maps. `texel` gets a place in UVs.
Image painted(std::initializer_list<const Texture*> maps,
              const std::function<glm::vec4(glm::vec2)>& texel) {
    glm::ivec2 size{0};
    for (const Texture* map : maps) {
        size = map ? glm::max(size, {map->levels[0].width, map->levels[0].height}) : size;
    }
    size = size.x == 0 ? glm::ivec2{plain_side} : size;
    return frame::paint(size.x, size.y,
                        [&](glm::vec2 place) { return texel((place + 1.0F) / 2.0F); });
}

glm::vec4 texel_of(const Texture* map, glm::vec2 uv) {
    return frame::texel_at({map}, uv);
}

/// What the game's fixed cutoff makes of it is what the material's own would.
float recut(float alpha, float cutoff) {
    return alpha < cutoff ? alpha / cutoff * game_cutoff
                          : glm::mix(game_cutoff + 0.01F, 1.0F,
                                     cutoff < 1 ? (alpha - cutoff) / (1 - cutoff) : 1);
}

std::string key_of(const std::optional<model::TextureUse>& use) {
    return use ? std::to_string(use->texture) : "-";
}

} // namespace

bool has_moving_uvs(const ChannelIndex& channels, std::size_t material) {
    return channels.moves(material, uv_offset) || channels.moves(material, uv_rotation) ||
           channels.moves(material, uv_scale);
}

MaterialImporter::MaterialImporter(Importing& importing) : importing_{importing} {
    for (const model::Material& material : importing.source.materials) {
        const std::int32_t id = number_in(material.extras, property::bitmap).value_or(mdx::no_id);
        if (const Texture* held =
                indexes(id, importing.out.textures) ? picture(material.base) : nullptr) {
            importing.pictures[importing.out.textures[id].path.value] = held->levels[0];
        }
    }
}

const Texture* MaterialImporter::picture(const Use& use) {
    if (!use) {
        return nullptr;
    }
    const auto [place, is_new] = decoded_.try_emplace(use->texture);
    const model::Texture& stored = importing_.source.textures[use->texture];
    if (is_new) {
        asset::Loader& loader = importing_.context.loader;
        // What is wrong with it was said when the model was read.
        std::vector<Diagnostic> said;
        const Result<Image> image =
            stored.image.pixels.empty()
                ? image::decode(stored.bytes, stored.name,
                                {.max_pixels = loader.limits().image_pixels, .warnings = &said})
                : stored.image;
        place->second.levels = {image ? *image : frame::stand_in(frame::StandIn::matte)->levels[0]};
    }
    return &place->second;
}

std::int32_t MaterialImporter::texture(const std::string& key, std::string_view name,
                                       const Use& use, const std::function<Image()>& make) {
    const auto [path, is_new] = paths_.try_emplace(key);
    if (is_new) {
        name = use ? std::string_view{importing_.source.textures[use->texture].name} : name;
        path->second =
            fresh_path(importing_.out, fmt::format("{}_{}", importing_.stem, core::stem_of(name)));
        importing_.pictures[path->second] = make();
    }
    if (name == "stand-in") {
        importing_.losses.emplace("the textures that are missing, for which stand-ins are written");
    }
    if (use && (use->mirror_u || use->mirror_v)) {
        importing_.losses.emplace("the mirroring of textures that repeat");
    }
    const std::uint32_t flags = (!use || use->repeat_u ? mdx::Texture::repeat_u : 0) |
                                (!use || use->repeat_v ? mdx::Texture::repeat_v : 0);
    const auto [id, is_first] =
        textures_.try_emplace(fmt::format("{} {}", flags, key), importing_.out.textures.size());
    if (is_first) {
        importing_.out.textures.push_back({0, {path->second}, flags});
    }
    return id->second;
}

std::int32_t MaterialImporter::replaceable(std::uint32_t id) {
    std::vector<mdx::Texture>& all = importing_.out.textures;
    const auto place = std::ranges::find(all, id, &mdx::Texture::replaceable_id) - all.begin();
    if (place == std::ssize(all)) {
        all.push_back({id});
    }
    return static_cast<std::int32_t>(place);
}

std::int32_t MaterialImporter::base_texture(std::size_t index) {
    const model::Material& from = importing_.source.materials[index];
    const glm::vec3 tint =
        importing_.channels.moves(index, color) ? glm::vec3{1} : glm::vec3{from.color};
    const bool is_opaque =
        from.alpha == model::Alpha::opaque && !(wears_team_color(from) && importing_.is_classic());
    const float cutoff =
        from.alpha == model::Alpha::mask ? from.alpha_cutoff / std::max(from.color.a, 1e-3F) : -1;
    const Texture* map = picture(from.base);
    const std::string key = fmt::format("{} {} {} {} {} {}", key_of(from.base), tint.r, tint.g,
                                        tint.b, is_opaque, cutoff);
    return texture(key, from.name.empty() ? "color" : from.name, from.base, [&] {
        return painted({map}, [&](glm::vec2 uv) {
            const glm::vec4 texel = texel_of(map, uv);
            return glm::vec4{glm::vec3{texel} * tint, is_opaque    ? 1
                                                      : cutoff < 0 ? texel.a
                                                                   : recut(texel.a, cutoff)};
        });
    });
}

std::int32_t MaterialImporter::emission_texture(const model::Material& from) {
    const glm::vec3 tint = core::to_display(glm::min(from.emission, 1.0F));
    const Texture* map = picture(from.emission_map);
    return texture(
        fmt::format("glow {} {} {} {}", key_of(from.emission_map), tint.r, tint.g, tint.b), "glow",
        from.emission_map, [&] {
            return painted({map}, [&](glm::vec2 uv) {
                return glm::vec4{glm::vec3{texel_of(map, uv)} * tint, 1};
            });
        });
}

/// A picture that was painted or replaced since the export goes onto the layer that had one.
mdx::Material MaterialImporter::from_carried(std::size_t index, mdx::Material material) {
    const model::Material& from = importing_.source.materials[index];
    const Texture* shown = picture(from.base);
    const std::string_view exported = text_in(from.extras, property::shown);
    if (shown == nullptr || exported.empty() || exported == hash_of(shown->levels[0]) ||
        material.layers.empty()) {
        return material;
    }
    const std::vector<mdx::Texture>& textures = importing_.out.textures;
    auto layer = std::ranges::find_if(material.layers, [&](const mdx::Layer& one) {
        return indexes(one.textures[0].id.value, textures) &&
               textures[one.textures[0].id.value].replaceable_id == 0;
    });
    const auto own =
        layer == material.layers.end()
            ? importing_.pictures.end()
            : importing_.pictures.find(textures[layer->textures[0].id.value].path.value);
    Texture old;
    old.levels = {own == importing_.pictures.end() ? shown->levels[0] : own->second};
    if (own != importing_.pictures.end() && old.levels[0].pixels == shown->levels[0].pixels) {
        return material;
    }
    layer = layer == material.layers.end() ? material.layers.begin() : layer;
    const bool lies_over_another = layer != material.layers.begin();
    layer->textures[0].id = {texture(
        fmt::format("repainted {} {}", key_of(from.base), index), from.name, from.base, [&] {
            return painted({shown}, [&](glm::vec2 uv) {
                return glm::vec4{glm::vec3{texel_of(shown, uv)},
                                 texel_of(lies_over_another ? &old : shown, uv).a};
            });
        })};
    importing_.losses.insert(fmt::format(
        R"(the texture of the material "{}", whose picture has been changed)", from.name));
    return material;
}

void MaterialImporter::animate_uvs(std::size_t index, mdx::Layer& layer) {
    const model::Material& from = importing_.source.materials[index];
    const model::UvTransform rest = from.base ? from.base->transform : model::UvTransform{};
    const ChannelIndex& channels = importing_.channels;
    const auto turn = [&](std::size_t clip) {
        return channels.signal(clip, index, uv_rotation, glm::vec4{rest.radians});
    };
    const auto size = [&](std::size_t clip) {
        return channels.signal(clip, index, uv_scale, {rest.scale, 0, 0});
    };
    // MDX moves UVs first, and then turns and scales them about the middle.
    const auto shift = [&](std::size_t clip) {
        const std::array parts{channels.signal(clip, index, uv_offset, {rest.offset, 0, 0}),
                               turn(clip), size(clip)};
        Signal signal{{parts[0].channels[0], parts[1].channels[0], parts[2].channels[0]},
                      [parts](float seconds) {
                          const glm::vec2 offset = glm::vec2{parts[0].at(seconds)} - 0.5F;
                          const float radians = parts[1].at(seconds).x;
                          const glm::vec2 unturned{
                              offset.x * std::cos(radians) - offset.y * std::sin(radians),
                              offset.x * std::sin(radians) + offset.y * std::cos(radians)};
                          return glm::vec4{unturned / glm::vec2{parts[2].at(seconds)} + 0.5F, 0, 0};
                      }};
        std::erase(signal.channels, nullptr);
        return signal;
    };
    const Timeline& timeline = importing_.timeline;
    layer.texture_animation = static_cast<std::int32_t>(importing_.out.texture_animations.size());
    importing_.out.texture_animations.push_back(
        {timeline.track<glm::vec3>(shift, glm::vec3{0}),
         timeline.track<glm::vec4>(
             [&](std::size_t clip) {
                 // Its keys may be over half a turn apart, so it is sampled as a value of two
                 // channels is.
                 Signal signal = mapped(turn(clip), [](glm::vec4 angle) {
                     return glm::vec4{0, 0, std::sin(-angle.x / 2), std::cos(angle.x / 2)};
                 });
                 signal.channels.push_back(nullptr);
                 return signal;
             },
             glm::vec4{0, 0, 0, 1}),
         timeline.track<glm::vec3>(
             [&](std::size_t clip) {
                 return mapped(size(clip),
                               [](glm::vec4 value) { return glm::vec4{value.x, value.y, 1, 0}; });
             },
             glm::vec3{1})});
}

/// Without its texture.
mdx::Layer MaterialImporter::base_layer(std::size_t index) {
    constexpr float clearest_glass = 0.7F;
    const model::Material& from = importing_.source.materials[index];
    const bool adds =
        from.adds || is_called(from.name, "additive") || is_called(from.name, "teamglow");
    mdx::Layer layer{.filter = adds ? FilterMode::additive
                               : from.alpha == model::Alpha::blend || from.transmission > 0
                                   ? FilterMode::blend
                               : from.alpha == model::Alpha::mask ? FilterMode::transparent
                                                                  : FilterMode::none,
                     .flags = (from.two_sided ? mdx::Layer::two_sided : 0) |
                              (from.lit && !adds ? 0 : mdx::Layer::unshaded)};
    const float cover = 1 - from.transmission * clearest_glass;
    layer.alpha.value = (from.alpha == model::Alpha::blend ? from.color.a : 1) * cover;
    if (from.alpha != model::Alpha::opaque && importing_.channels.moves(index, color)) {
        layer.alpha.track = importing_.timeline.track<float>([&](std::size_t clip) {
            return mapped(importing_.channels.signal(clip, index, color, from.color),
                          [cover](glm::vec4 value) { return glm::vec4{value.a * cover}; });
        });
    }
    if (has_moving_uvs(importing_.channels, index)) {
        animate_uvs(index, layer);
    }
    return layer;
}

mdx::Material MaterialImporter::classic(std::size_t index) {
    const model::Material& from = importing_.source.materials[index];
    mdx::Material material{.layers = {base_layer(index)}};
    const auto add_layer = [&](FilterMode filter, std::uint32_t flags, std::int32_t texture) {
        mdx::Layer layer = material.layers[0];
        layer.filter = filter;
        layer.flags |= flags;
        layer.textures = {{{texture}}};
        material.layers.push_back(std::move(layer));
    };
    const bool glows = is_called(from.name, "teamglow");
    material.layers[0].textures = {{{glows                    ? replaceable(team_glow_id)
                                     : wears_team_color(from) ? replaceable(team_color_id)
                                                              : base_texture(index)}}};
    if (wears_team_color(from) && from.base) {
        material.layers[0].filter = FilterMode::none;
        add_layer(FilterMode::blend, 0, base_texture(index));
    }
    if (from.emission != glm::vec3{0}) {
        add_layer(FilterMode::additive, mdx::Layer::unshaded, emission_texture(from));
    }
    if (from.normal_map || from.metal_rough_map || from.occlusion_map) {
        importing_.losses.emplace("the maps of normals, metal and occlusion, which need --version "
                                  "1000 and a lit material");
    }
    return material;
}

mdx::Material MaterialImporter::physical(std::size_t index) {
    const model::Material& from = importing_.source.materials[index];
    const Texture* normals = picture(from.normal_map);
    const std::int32_t normal = texture(
        fmt::format("normal {} {}", key_of(from.normal_map), from.normal_scale), "normal",
        from.normal_map, [&] {
            return painted({normals}, [&](glm::vec2 uv) {
                const glm::vec2 lean =
                    normals ? glm::vec2{texel_of(normals, uv)} - 0.5F : glm::vec2{0};
                return glm::vec4{glm::clamp(lean * from.normal_scale + 0.5F, 0.0F, 1.0F), 1, 1};
            });
        });
    const Texture* occlusion = picture(from.occlusion_map);
    const Texture* metal = picture(from.metal_rough_map);
    const bool is_team = wears_team_color(from);
    const Texture* team_mask = is_team ? picture(from.base) : nullptr;
    // Wholly rough metal is what an exporter leaves when it says nothing.
    const float metalness = metal || from.roughness < 1 ? from.metalness : 0;
    const std::int32_t orm = texture(
        fmt::format("orm {} {} {} {} {} {}", key_of(from.occlusion_map),
                    key_of(from.metal_rough_map), from.occlusion_strength, from.roughness,
                    metalness, is_team ? key_of(from.base) : ""),
        "orm", from.metal_rough_map, [&] {
            return painted({occlusion, metal, team_mask}, [&](glm::vec2 uv) {
                return glm::vec4{glm::mix(1.0F, texel_of(occlusion, uv).r, from.occlusion_strength),
                                 texel_of(metal, uv).g * from.roughness,
                                 texel_of(metal, uv).b * metalness,
                                 !is_team    ? 0
                                 : team_mask ? 1 - texel_of(team_mask, uv).a
                                             : 1};
            });
        });
    const auto [reflection, is_new] =
        textures_.try_emplace("reflection", importing_.out.textures.size());
    if (is_new) {
        importing_.out.textures.push_back({0, {"ReplaceableTextures\\EnvironmentMap.blp"}});
    }
    mdx::Layer layer = base_layer(index);
    layer.filter = is_team ? FilterMode::none : layer.filter;
    layer.shader = mdx::Shader::hd;
    layer.emissive_gain.value =
        core::to_display(
            glm::vec3{std::max({from.emission.r, from.emission.g, from.emission.b, 1.0F})})
            .x;
    for (const std::int32_t id : {base_texture(index), normal, orm, emission_texture(from),
                                  replaceable(team_color_id), reflection->second}) {
        layer.textures.push_back({{id}, static_cast<mdx::TextureSlot>(layer.textures.size())});
    }
    return {.layers = {std::move(layer)}};
}

std::int32_t MaterialImporter::material(std::size_t index) {
    const model::Material& from = importing_.source.materials[index];
    // An export gives each geoset that fades a copy of its material.
    if (importing_.carried.by_material.contains(index)) {
        index = originals_.try_emplace({from.extras, key_of(from.base)}, index).first->second;
    }
    const auto [place, is_new] = materials_.try_emplace(index);
    if (!is_new) {
        return place->second;
    }
    const auto& carried = importing_.carried.by_material;
    mdx::Material made;
    if (const auto found = carried.find(index); found != carried.end()) {
        made = from_carried(index, found->second.materials[0]);
    } else {
        const bool is_lit = from.lit && !from.adds && !is_called(from.name, "additive") &&
                            !is_called(from.name, "teamglow");
        made = importing_.is_classic() || !is_lit ? classic(index) : physical(index);
    }
    if (from.lightmap || !from.layers.empty()) {
        importing_.losses.emplace("lightmaps, and the further textures of a game's formulas");
    }
    importing_.out.materials.push_back(std::move(made));
    return place->second = static_cast<std::int32_t>(importing_.out.materials.size()) - 1;
}

std::int32_t MaterialImporter::carried_material(std::int32_t old_id) {
    for (const auto& [index, records] : importing_.carried.by_material) {
        if (number_in(importing_.source.materials[index].extras, property::index) == old_id) {
            return material(index);
        }
    }
    return mdx::no_id;
}

} // namespace diorama::warcraft
