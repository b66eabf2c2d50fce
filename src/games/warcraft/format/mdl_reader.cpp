// Reads the top-level blocks of MDL text.
#include "core/text.hpp"
#include "games/warcraft/format/mdl_fields.hpp"
#include "games/warcraft/format/readers.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace diorama::warcraft::mdx {
namespace {

using Kind = Token::Kind;

struct Reading {
    Parser in;
    Model model;
    bool has_version = false;
    std::vector<std::function<Node&()>> nodes; ///< In file order; their lists move as they grow.
};

void read_name(Parser& in, Text& name) {
    if (in.at(Kind::string)) {
        in.read(name);
    }
}

/// Reads a block whose entries all start with `keyword`.
void read_entries(Parser& in, std::string_view keyword, auto&& read_entry) {
    in.statements([&] {
        const bool found = in.keyword(keyword);
        if (found) {
            read_entry();
        }
        return found;
    });
}

template <class R>
void read_record(Parser& in, R& record) {
    if constexpr (requires { record.name; }) {
        read_name(in, record.name);
    } else if constexpr (Is<R, FaceEffect>) {
        read_name(in, record.target);
    }
    read_body(in, record);
}

template <class R>
void read_records(Parser& in, std::string_view keyword, std::vector<R>& list) {
    read_entries(in, keyword, [&] { read_record(in, list.emplace_back()); });
}

template <class R>
Node& node_of(R& record) {
    if constexpr (Is<R, Node>) {
        return record;
    } else {
        return record.node;
    }
}

template <auto list>
void add_record(Reading& r) {
    read_record(r.in, (r.model.*list).emplace_back());
}

template <auto list, std::uint32_t kind_bit>
void add_node(Reading& r) {
    auto& records = r.model.*list;
    r.nodes.emplace_back([&records, i = records.size()]() -> Node& { return node_of(records[i]); });
    Node& node = node_of(records.emplace_back());
    node.flags = kind_bit;
    read_name(r.in, node.name);
    read_body(r.in, records.back());
}

void read_version(Reading& r) {
    read_entries(r.in, "FormatVersion", [&] {
        const int line = r.in.peek().line;
        r.in.read(r.model.version);
        r.has_version = true;
        if (r.model.version > version::latest) {
            r.in.warn("unknown-version", line,
                      "version " + std::to_string(r.model.version) + " is unknown");
        }
    });
}

void read_durations(Reading& r) {
    read_entries(r.in, "Duration", [&] { r.in.read(r.model.global_sequences_ms.emplace_back()); });
}

void read_bind_poses(Reading& r) {
    read_entries(r.in, "Matrices", [&] { r.in.read(r.model.bind_poses); });
}

void read_glider(Reading& r) {
    r.model.chunks.resize(1, {picking_tag});
    read_entries(r.in, "GeosetId", [&] {
        std::int32_t geoset = 0;
        r.in.read(geoset);
        for (const auto byte : std::bit_cast<std::array<std::uint8_t, sizeof(geoset)>>(geoset)) {
            r.model.chunks[0].unread.push_back(byte);
        }
    });
}

struct Block {
    std::string_view keyword;
    Kind before_brace; ///< A name, a count, or the brace itself.
    void (*read)(Reading&);
};

constexpr auto blocks = std::to_array<Block>({
    {"Version", Kind::open, read_version},
    {"Model", Kind::string, [](Reading& r) { read_record(r.in, r.model); }},
    {"Sequences", Kind::number, [](Reading& r) { read_records(r.in, "Anim", r.model.sequences); }},
    {"GlobalSequences", Kind::number, read_durations},
    {"Textures", Kind::number, [](Reading& r) { read_records(r.in, "Bitmap", r.model.textures); }},
    {"Materials", Kind::number,
     [](Reading& r) { read_records(r.in, "Material", r.model.materials); }},
    {"TextureAnims", Kind::number,
     [](Reading& r) { read_records(r.in, "TVertexAnim", r.model.texture_animations); }},
    {"Geoset", Kind::open, add_record<&Model::geosets>},
    {"GeosetAnim", Kind::open, add_record<&Model::geoset_animations>},
    {"Bone", Kind::string, add_node<&Model::bones, Node::is_bone>},
    {"Light", Kind::string, add_node<&Model::lights, Node::is_light>},
    {"Helper", Kind::string, add_node<&Model::helpers, 0>},
    {"Attachment", Kind::string, add_node<&Model::attachments, Node::is_attachment>},
    {"PivotPoints", Kind::number, [](Reading& r) { r.in.read(r.model.pivots); }},
    {"ParticleEmitter", Kind::string, add_node<&Model::model_emitters, Node::is_emitter>},
    {"ParticleEmitter2", Kind::string, add_node<&Model::particle_emitters, Node::is_emitter>},
    {"ParticleEmitterPopcorn", Kind::string, add_node<&Model::popcorn_emitters, Node::is_emitter>},
    {"RibbonEmitter", Kind::string, add_node<&Model::ribbon_emitters, Node::is_ribbon>},
    {"Camera", Kind::string, add_record<&Model::cameras>},
    {"EventObject", Kind::string, add_node<&Model::events, Node::is_event>},
    {"CollisionShape", Kind::string, add_node<&Model::collision_shapes, Node::is_collision_shape>},
    {"FaceFX", Kind::string, add_record<&Model::face_effects>},
    {"BindPose", Kind::open, read_bind_poses},
    {"Glider", Kind::open, read_glider},
});

const Block* find_block(const Token& token) {
    const auto block =
        std::ranges::find_if(blocks, [&](const Block& b) { return token.is(b.keyword); });
    return block == blocks.end() ? nullptr : &*block;
}

/// Whether a word, perhaps a name or a count, and a brace are next.
bool opens_block(Lexer ahead) {
    if (!ahead.accept(Kind::word)) {
        return false;
    }
    if (!ahead.accept(Kind::string)) {
        ahead.accept(Kind::number);
    }
    return ahead.at(Kind::open);
}

/// Whether all that is left is someone's notes: no block, nor the start of a broken one.
bool only_notes_remain(Lexer ahead) {
    Lexer label = ahead;
    if (find_block(label.take()) != nullptr && !label.at(Kind::word)) {
        return false;
    }
    while (!ahead.at(Kind::end) && !ahead.at(Kind::open) && !ahead.at(Kind::unclosed_comment)) {
        ahead.take();
    }
    return ahead.at(Kind::end);
}

void read_blocks(Reading& r) {
    while (!r.in.at(Kind::end)) {
        const Block* block = find_block(r.in.peek());
        if (only_notes_remain(r.in)) {
            r.in.warn("trailing-text", r.in.peek().line,
                      "the text after the last block is ignored");
            return;
        }
        if (block != nullptr) {
            r.in.take();
            block->read(r);
        } else if (opens_block(r.in)) {
            r.in.skip_unknown();
        } else {
            r.in.fail_expecting("a block such as Geoset or Bone");
        }
    }
}

/// Gives the nodes without an ObjectId the lowest free ones, in file order.
void number_nodes(const Reading& r) {
    std::set<std::int32_t> taken;
    for (const auto& node : r.nodes) {
        taken.insert(node().object_id);
    }
    std::int32_t next = 0;
    for (const auto& node : r.nodes) {
        if (node().object_id == no_id) {
            while (taken.contains(next)) {
                ++next;
            }
            node().object_id = next++;
        }
    }
}

/// For text without a Version block: a version that holds the model's meshes and materials.
std::uint32_t infer_version(const Model& model) {
    const auto needs_lists = [](const Material& material) {
        return std::ranges::any_of(material.layers, [](const Layer& layer) {
            return layer.textures.size() > 1 || layer.shader != Shader::sd;
        });
    };
    if (std::ranges::any_of(model.materials, needs_lists)) {
        return version::texture_lists;
    }
    const auto names_shader = [](const Material& m) { return !m.shader.value.empty(); };
    const auto is_hd = [](const Geoset& g) { return !g.skin.empty() || !g.tangents.empty(); };
    const bool is_reforged = std::ranges::any_of(model.materials, names_shader) ||
                             std::ranges::any_of(model.geosets, is_hd) ||
                             !model.popcorn_emitters.empty() || !model.face_effects.empty() ||
                             !model.bind_poses.empty();
    return is_reforged ? version::fresnel : version::classic;
}

} // namespace

bool is_mdl(core::ByteView bytes) {
    constexpr std::size_t sniffed_bytes = std::size_t{1} << 16;
    const std::string text = core::decode_text(bytes.first(std::min(bytes.size(), sniffed_bytes)));
    Lexer ahead{text};
    const Block* block = find_block(ahead.take());
    if (block == nullptr) {
        return false;
    }
    const bool has_label = block->before_brace != Kind::open && ahead.accept(block->before_brace);
    if ((!has_label && block->before_brace == Kind::string) || !ahead.accept(Kind::open)) {
        return false;
    }
    // id Tech declares models too, with other contents.
    const Token first = ahead.peek();
    const bool is_id_tech = first.is("mesh") || first.is("inherit") || first.is("skin") ||
                            first.is("offset") || first.is("channel") ||
                            (block->keyword == "Model" && first.is("anim"));
    return first.kind != Kind::string && !is_id_tech;
}

Result<Model> read_mdl(core::ByteView bytes, std::string_view name, core::Warnings& warnings) {
    const std::string text = core::decode_text(bytes);
    Reading reading{Parser{text, name, warnings}};
    read_blocks(reading);
    if (const std::optional<Diagnostic>& error = reading.in.error()) {
        return *error;
    }
    number_nodes(reading);
    if (!reading.has_version) {
        reading.model.version = infer_version(reading.model);
    }
    return std::move(reading.model);
}

} // namespace diorama::warcraft::mdx
