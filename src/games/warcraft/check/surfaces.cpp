// Faults of the model as a whole, and of its sequences, textures and materials.
#include "core/listing.hpp"
#include "core/text.hpp"
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/format/walk.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

using core::is_among;

void check_header(const mdx::Model& model, Findings& findings) {
    if (model.version == mdx::version::reforged) {
        findings.add("version-900", {}, "it has version 900");
    } else if (model.version != mdx::version::classic && model.version != mdx::version::fresnel) {
        findings.add("version-unusual", {}, fmt::format("it has version {}", model.version));
    }
    if (!model.animation_file.value.empty()) {
        findings.add("animation-file", {},
                     fmt::format("it names the animation file \"{}\"", model.animation_file.value));
    }
    if (is_inverted(model.extent)) {
        findings.add("extent-inverted", {}, "the model's minimum is above its maximum");
    }
    for (std::size_t i = 0; i < model.global_sequences_ms.size(); ++i) {
        if (const auto length = static_cast<std::int32_t>(model.global_sequences_ms[i]);
            length <= 0) {
            findings.add("sequence-length", mdx::subject("global sequence", i),
                         fmt::format("it lasts {} ms", length));
        }
    }
}

void check_sequences(const mdx::Model& model, Findings& findings) {
    const mdx::Sequence* latest = nullptr; // Of those so far, the one that ends last.
    std::set<std::string> kinds;
    std::set<std::uint32_t> starts;
    for (const mdx::Sequence& sequence : model.sequences) {
        const Subject where =
            mdx::subject("sequence", &sequence - model.sequences.data(), &sequence.name);
        kinds.insert(first_word(sequence));
        if (!is_among(first_word(sequence), sequence_words)) {
            findings.add("sequence-name", where, "its first word is none that the game plays");
        }
        if (sequence.end_ms <= sequence.start_ms) {
            findings.add("sequence-length", where,
                         fmt::format("it runs from {} to {}", sequence.start_ms, sequence.end_ms));
        }
        const bool shares_start = !starts.insert(sequence.start_ms).second;
        if (model.version == mdx::version::classic && latest != nullptr &&
            (shares_start || sequence.start_ms < latest->end_ms)) {
            findings.add("sequence-overlap", where,
                         fmt::format("it starts at {}, and the earlier \"{}\" runs from {} to {}",
                                     sequence.start_ms, latest->name.value, latest->start_ms,
                                     latest->end_ms));
        }
        latest = latest && latest->end_ms > sequence.end_ms ? latest : &sequence;
        if (is_inverted(sequence.extent)) {
            findings.add("extent-inverted", where, "its minimum is above its maximum");
        }
    }
    if (model.sequences.empty()) {
        findings.add("no-sequences", {}, "it has no sequence");
        return;
    }
    for (const auto& [kind, name] : {std::pair{"stand", "Stand"}, {"death", "Death"}}) {
        if (!kinds.contains(kind)) {
            findings.add(fmt::format("no-{}", kind), {},
                         fmt::format("it has no {} sequence", name));
        }
    }
    if (!model.cameras.empty() && !kinds.contains("portrait")) {
        findings.add("camera-without-portrait", {}, "it has a camera, and no Portrait sequence");
    }
}

void check_replaceable(std::uint32_t id, const Subject& where, Findings& findings) {
    if (id != 0 && !is_among(std::to_string(id), "1 2 11 21 31 32 33 34 35 36 37")) {
        findings.add("replaceable-id", where, fmt::format("its replaceable id is {}", id));
    }
}

void check_textures(const mdx::Model& model, Findings& findings) {
    if (model.textures.empty()) {
        findings.add("no-textures", {}, "it has no texture");
    }
    for (std::size_t i = 0; i < model.textures.size(); ++i) {
        const auto& [id, text, flags] = model.textures[i];
        const Subject where = mdx::subject("texture", i);
        const std::string path = core::lower_case(text.value);
        if (!path.empty() &&
            !is_among(path.substr(std::min(path.rfind('.'), path.size())), ".blp .tga .tif .dds")) {
            findings.add("texture-extension", where, fmt::format("its path is \"{}\"", text.value));
        }
        check_replaceable(id, where, findings);
        if (path.empty() == (id == 0)) {
            findings.add(id == 0 ? "texture-empty" : "texture-path-and-id", where,
                         id == 0 ? "it has neither a path nor a replaceable id"
                                 : fmt::format("it has the path \"{}\" and the replaceable id {}",
                                               text.value, id));
        }
    }
    for (std::size_t i = 0; i < model.particle_emitters.size(); ++i) {
        const mdx::ParticleEmitter& emitter = model.particle_emitters[i];
        check_replaceable(emitter.replaceable_id,
                          mdx::subject("particle emitter", i, &emitter.node.name), findings);
    }
}

void check_layer(const mdx::Layer& layer, const mdx::Model& model, const Subject& where,
                 Findings& findings) {
    for (const mdx::LayerTexture& texture : layer.textures) {
        const std::vector<std::int32_t> ids =
            texture.id.track ? texture.id.track->values : std::vector{texture.id.value};
        const auto bad = std::ranges::find_if(
            ids, [&](std::int32_t id) { return !indexes(id, model.textures); });
        if (bad != ids.end() && (*bad != mdx::no_id || texture.slot == mdx::TextureSlot::diffuse)) {
            findings.add("texture-id", where,
                         fmt::format("it names texture {} of {}", *bad, model.textures.size()));
        }
        if (texture.slot > mdx::TextureSlot::reflection) {
            findings.add("texture-slot", where,
                         fmt::format("it fills slot {}", static_cast<std::uint32_t>(texture.slot)));
        }
    }
    if (layer.texture_animation != mdx::no_id &&
        !indexes(layer.texture_animation, model.texture_animations)) {
        findings.add("texture-animation-id", where,
                     fmt::format("it names texture animation {} of {}", layer.texture_animation,
                                 model.texture_animations.size()));
    }
    if (layer.filter > mdx::FilterMode::modulate_2x) {
        findings.add(
            "filter-mode", where,
            fmt::format("its filter mode is {}", static_cast<std::uint32_t>(layer.filter)));
    }
    if (layer.shader > mdx::Shader::sd_on_hd && layer.shader != mdx::Shader::crystal) {
        findings.add(
            "shader-name", where,
            fmt::format("its shader is number {}", static_cast<std::uint32_t>(layer.shader)));
    }
}

} // namespace

std::string first_word(const mdx::Sequence& sequence) {
    const std::vector<std::string_view> words = core::split(sequence.name.value, " -");
    return words.empty() ? "" : core::lower_case(words[0]);
}

void check_surfaces(const mdx::Model& model, Findings& findings) {
    check_header(model, findings);
    check_sequences(model, findings);
    check_textures(model, findings);
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
        const mdx::Material& material = model.materials[i];
        const Subject where = mdx::subject("material", i);
        if (material.layers.empty()) {
            findings.add("no-layers", where, "it has no layer");
        }
        if (const std::string& shader = material.shader.value;
            !shader.empty() &&
            !is_among(shader, "Shader_HD_DefaultUnit Shader_SD_FixedFunction Shader_HD_Crystal")) {
            findings.add("shader-name", where, fmt::format("its shader is \"{}\"", shader));
        }
        for (std::size_t k = 0; k < material.layers.size(); ++k) {
            check_layer(material.layers[k], model,
                        mdx::detail_of(where, fmt::format("layer {}", k)), findings);
        }
    }
}

} // namespace diorama::warcraft
