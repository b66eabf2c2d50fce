#include "games/warcraft/format/mdl_fields.hpp"

#include "core/text.hpp"
#include "games/warcraft/format/mdl_words.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft::mdx {
namespace {

using Kind = Token::Kind;
using words::Flag;

bool read_flag(Parser& in, std::uint32_t& flags, std::span<const Flag> known) {
    for (const Flag& flag : known) {
        if (in.keyword(flag.keyword)) {
            flags |= flag.bit;
            return true;
        }
    }
    return false;
}

/// `names` are in the order of the enumeration.
template <class Enum>
bool read_choice(Parser& in, Enum& value, std::span<const std::string_view> names) {
    for (const std::string_view& name : names) {
        if (in.keyword(name)) {
            value = static_cast<Enum>(&name - names.data());
            return true;
        }
    }
    return false;
}

bool read_named(Parser& in, std::string_view keyword, auto& value) {
    const bool found = in.keyword(keyword);
    if (found) {
        in.read(value);
    }
    return found;
}

/// Reads the block named `keyword`, if it is next.
bool read_inner(Parser& in, std::string_view keyword, auto&& read_one) {
    const bool found = in.keyword(keyword);
    if (found) {
        in.statements(read_one);
    }
    return found;
}

/// Appends numbers that are bare, or in one level of braces, and calls `end_row` after each run.
template <class T>
void read_rows(Parser& in, std::vector<T>& numbers, auto&& end_row) {
    in.block([&] {
        const std::size_t before = numbers.size();
        if (in.at(Kind::open)) {
            in.read(numbers);
        } else {
            do {
                in.read(numbers.emplace_back());
            } while (in.at(Kind::number));
        }
        end_row(static_cast<std::uint32_t>(numbers.size() - before));
    });
}

bool read_filter(Parser& in, Layer& layer) {
    if (!in.keyword("FilterMode")) {
        return false;
    }
    if (in.at(Kind::number)) {
        std::uint32_t number = 0;
        in.read(number);
        layer.filter = static_cast<FilterMode>(number);
    } else if (!read_choice(in, layer.filter, words::filters)) {
        in.skip_unknown();
    }
    return true;
}

bool read_shader_name(Parser& in, Layer& layer) {
    const int line = in.peek().line;
    Text name;
    if (!read_named(in, "Shader", name)) {
        return false;
    }
    const auto known = std::ranges::find_if(words::shaders, [&](const auto& one) {
        return core::equal_ignoring_case(name.value, one.first);
    });
    if (known != words::shaders.end()) {
        layer.shader = known->second;
    } else if (!name.value.empty()) {
        in.warn("unknown-keyword", line,
                fmt::format("the shader \"{}\" is unknown", core::printable(name.value)));
    }
    return true;
}

bool read_layer_texture(Parser& in, Layer& layer) {
    const bool is_track = in.track_follows();
    LayerTexture texture;
    if (!read_choice(in, texture.slot, words::slots)) {
        return false;
    }
    if (is_track) {
        in.read(texture.id.track, Channels::as_stored);
    } else {
        in.read(texture.id.value);
    }
    if (in.accept(Kind::arrow)) {
        std::uint32_t slot = 0;
        in.read(slot);
        texture.slot = static_cast<TextureSlot>(slot);
    } else if (!layer.textures.empty() && layer.textures.back().slot == texture.slot) {
        Animated<std::int32_t>& id = layer.textures.back().id;
        id = is_track ? Animated<std::int32_t>{id.value, std::move(texture.id.track)}
                      : Animated<std::int32_t>{texture.id.value, std::move(id.track)};
        return true;
    }
    layer.textures.push_back(std::move(texture));
    return true;
}

bool read_face_groups(Parser& in, Geoset& geoset) {
    Primitive type{};
    if (!read_choice(in, type, words::primitives)) {
        return false;
    }
    read_rows(in, geoset.indices, [&](std::uint32_t count) {
        geoset.face_types.push_back(type);
        geoset.face_counts.push_back(count);
    });
    return true;
}

bool read_matrix_group(Parser& in, Geoset& geoset) {
    const std::size_t before = geoset.group_nodes.size();
    if (!read_named(in, "Matrices", geoset.group_nodes)) {
        return false;
    }
    geoset.group_sizes.push_back(static_cast<std::uint32_t>(geoset.group_nodes.size() - before));
    return true;
}

bool read_skin(Parser& in, Geoset& geoset) {
    constexpr std::size_t per_vertex = sizeof(SkinWeights) / sizeof(std::uint16_t);
    const int line = in.peek().line;
    if (!in.keyword("SkinWeights")) {
        return false;
    }
    std::vector<std::uint16_t> numbers;
    read_rows(in, numbers, [&](std::uint32_t count) {
        if (count % per_vertex != 0) {
            in.fail(line, "SkinWeights needs four bones and four weights for each vertex");
        }
    });
    for (std::size_t at = 0; at + per_vertex <= numbers.size(); at += per_vertex) {
        SkinWeights& vertex = geoset.skin.emplace_back();
        std::copy_n(&numbers[at], vertex.bones.size(), vertex.bones.begin());
        std::copy_n(&numbers[at + per_vertex / 2], vertex.weights.size(), vertex.weights.begin());
    }
    return true;
}

bool read_segment_colors(Parser& in, ParticleEmitter& emitter) {
    std::size_t count = 0;
    return read_inner(in, "SegmentColor", [&] {
        if (count == emitter.colors.size() || !read_named(in, "Color", emitter.colors[count])) {
            return false;
        }
        reorder(emitter.colors[count++], Channels::bgr);
        return true;
    });
}

} // namespace

bool read_special(Parser& in, Model& /*model*/) {
    constexpr std::string_view count_prefix = "Num";
    const std::string_view start = in.peek().text.substr(0, count_prefix.size());
    if (!core::equal_ignoring_case(start, count_prefix) || !in.accept(Kind::word)) {
        return false;
    }
    in.accept(Kind::number);
    return true;
}

bool read_special(Parser& in, Sequence& sequence) {
    if (std::array<std::uint32_t, 2> interval{}; read_named(in, "Interval", interval)) {
        sequence.start_ms = interval[0];
        sequence.end_ms = interval[1];
        return true;
    }
    return read_flag(in, sequence.flags, words::sequence_flags);
}

bool read_special(Parser& in, Texture& texture) {
    return read_flag(in, texture.flags, words::texture_flags);
}

bool read_special(Parser& in, Layer& layer) {
    return read_filter(in, layer) || read_layer_texture(in, layer) || read_shader_name(in, layer) ||
           read_flag(in, layer.flags, words::layer_flags);
}

bool read_special(Parser& in, Material& material) {
    if (in.keyword("Layer")) {
        Layer& layer = material.layers.emplace_back();
        read_body(in, layer);
        if (layer.textures.empty()) {
            layer.textures.push_back({{no_id}});
        }
        return true;
    }
    return read_named(in, "Shader", material.shader) ||
           read_flag(in, material.flags, words::material_flags);
}

bool read_special(Parser& in, Geoset& geoset) {
    if (in.keyword("TVertices")) {
        in.read(geoset.uv_sets.emplace_back());
        return true;
    }
    if (in.keyword("Anim")) {
        read_body(in, geoset.sequence_extents.emplace_back());
        return true;
    }
    return read_named(in, "Vertices", geoset.positions) ||
           read_named(in, "Normals", geoset.normals) ||
           read_named(in, "VertexGroup", geoset.vertex_groups) ||
           read_named(in, "Tangents", geoset.tangents) || read_skin(in, geoset) ||
           read_inner(in, "Faces", [&] { return read_face_groups(in, geoset); }) ||
           read_inner(in, "Groups", [&] { return read_matrix_group(in, geoset); }) ||
           read_named(in, "LevelOfDetailName", geoset.level_of_detail_name) ||
           read_flag(in, geoset.selection_flags, words::geoset_flags);
}

bool read_special(Parser& in, GeosetAnimation& animation) {
    if (in.peek().is("Color")) {
        animation.flags |= GeosetAnimation::uses_color;
    }
    return read_flag(in, animation.flags, words::geoset_animation_flags);
}

bool read_special(Parser& in, Node& node) {
    const auto read_own_part = [&] { return read_flag(in, node.flags, words::own_parts); };
    return read_inner(in, "DontInherit", read_own_part) ||
           read_flag(in, node.flags, words::own_flags) ||
           read_flag(in, node.flags, words::node_flags);
}

bool read_special(Parser& in, Light& light) {
    if (in.keyword("ShadowCasting")) {
        light.casts_shadow = 1;
        if (in.at(Kind::number) && !in.peek().follows_comma) {
            in.read(light.casts_shadow);
        }
        return true;
    }
    return read_choice(in, light.type, words::light_types);
}

bool read_special(Parser& in, ModelEmitter& emitter) {
    const auto read_particle_field = [&] {
        StatementReader statement{in};
        describe(statement, emitter);
        return statement.done();
    };
    return read_inner(in, "Particle", read_particle_field) ||
           read_flag(in, emitter.node.flags, words::model_emitter_flags);
}

bool read_special(Parser& in, ParticleEmitter& emitter) {
    return read_segment_colors(in, emitter) ||
           read_choice(in, emitter.filter, words::particle_filters) ||
           read_choice(in, emitter.parts, words::particle_parts) ||
           read_flag(in, emitter.squirt, std::array{Flag{"Squirt", 1}}) ||
           read_flag(in, emitter.node.flags, words::particle_flags);
}

bool read_special(Parser& in, PopcornEmitter& emitter) {
    return read_flag(in, emitter.node.flags, words::popcorn_flags);
}

bool read_special(Parser& in, EventObject& event) {
    if (!in.keyword("EventTrack")) {
        return false;
    }
    in.block([&] {
        if (!read_named(in, "GlobalSeqId", event.global_sequence)) {
            in.read(event.times_ms.emplace_back());
        }
    });
    return true;
}

bool read_special(Parser& in, Camera& camera) {
    return read_inner(in, "Target", [&] {
        StatementReader statement{in};
        statement.field("Position", camera.target);
        statement.track({"KTTR", "Translation"}, camera.target_offset);
        return statement.done();
    });
}

bool read_special(Parser& in, CollisionShape& collision) {
    const int line = in.peek().line;
    if (std::vector<glm::vec3> points; read_named(in, "Vertices", points)) {
        if (points.size() > collision.points.size()) {
            in.fail(line, "a collision shape has at most two vertices");
        } else {
            std::ranges::copy(points, collision.points.begin());
        }
        return true;
    }
    return read_named(in, "BoundsRadius", collision.radius) ||
           read_choice(in, collision.shape, words::shapes);
}

} // namespace diorama::warcraft::mdx
