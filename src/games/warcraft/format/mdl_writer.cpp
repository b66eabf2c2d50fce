// Writes a model as MDL text. Older tools read by position, so a name or a mode comes first, and a
// statement that they do not know is left out when it has its usual value.
#include "games/warcraft/format/matrix_groups.hpp"
#include "games/warcraft/format/mdl_text.hpp"
#include "games/warcraft/format/versions.hpp"
#include "games/warcraft/format/write.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::warcraft::mdx {
namespace {

using namespace mdl;

class Writer {
public:
    Writer(const Model& model, Dialect dialect) : model_{model}, game_{dialect == Dialect::game} {}

    Lines all() const {
        const Model& m = model_;
        return block("Version", statement("FormatVersion", m.version)) + header() +
               listed("Sequences", m.sequences) + durations() + listed("Textures", m.textures) +
               listed("Materials", m.materials) + listed("TextureAnims", m.texture_animations) +
               each(m.geosets) + each(m.geoset_animations) + each(m.bones) + each(m.lights) +
               each(m.helpers) + each(m.attachments) +
               (m.pivots.empty() ? "" : list_of("PivotPoints", m.pivots)) + each(m.model_emitters) +
               each(m.particle_emitters) + (reforged() ? each(m.popcorn_emitters) : "") +
               each(m.ribbon_emitters) + each(m.cameras) + each(m.events) +
               each(m.collision_shapes) + (reforged() ? each(m.face_effects) + bind_poses() : "") +
               glider();
    }

private:
    bool reforged() const { return model_.version >= version::reforged; }
    Statements statements(const auto& record) const { return {model_.version, record}; }

    template <class R>
    Lines each(const std::vector<R>& list) const {
        Lines lines;
        for (const R& record : list) {
            lines += write(record);
        }
        return lines;
    }

    Lines listed(std::string_view keyword, const auto& list) const {
        return list.empty() ? "" : block(fmt::format("{} {}", keyword, list.size()), each(list));
    }

    static Lines named(std::string_view keyword, const Text& name, const Lines& inside) {
        return block(fmt::format("{} {}", keyword, text_of(name)), inside);
    }

    static Lines extent_in(Statements& fields) {
        return fields.take({"MinimumExtent", "MaximumExtent", "BoundsRadius"});
    }

    Lines header() const {
        const Model& m = model_;
        Lines counts;
        for (const auto& [what, count] : {std::pair{"Geosets", m.geosets.size()},
                                          {"GeosetAnims", m.geoset_animations.size()},
                                          {"Helpers", m.helpers.size()},
                                          {"Lights", m.lights.size()},
                                          {"Bones", m.bones.size()},
                                          {"Attachments", m.attachments.size()},
                                          {"ParticleEmitters", m.model_emitters.size()},
                                          {"ParticleEmitters2", m.particle_emitters.size()},
                                          {"RibbonEmitters", m.ribbon_emitters.size()},
                                          {"Events", m.events.size()}}) {
            counts += count == 0 ? "" : fmt::format("Num{} {},\n", what, count);
        }
        Statements fields = statements(m);
        fields.take({"Name"});
        fields.omit("\"\"", {"AnimationFile"});
        return named("Model", m.name, counts + fields.rest());
    }

    Lines durations() const {
        Lines lines;
        for (const std::uint32_t duration : model_.global_sequences_ms) {
            lines += statement("Duration", duration);
        }
        return lines.empty()
                   ? ""
                   : block(fmt::format("GlobalSequences {}", model_.global_sequences_ms.size()),
                           lines);
    }

    Lines bind_poses() const {
        std::vector<std::array<float, 12>> rows(model_.bind_poses.size());
        std::ranges::transform(model_.bind_poses, rows.begin(),
                               std::bit_cast<std::array<float, 12>, BindPose>);
        return rows.empty() ? "" : block("BindPose", list_of("Matrices", rows));
    }

    Lines glider() const {
        Lines lines;
        for (const Chunk& chunk : model_.chunks) {
            for (core::ByteReader ids{chunk.unread};
                 chunk.tag == picking_tag && ids.remaining() >= sizeof(std::int32_t);) {
                lines += statement("GeosetId", ids.read<std::int32_t>());
            }
        }
        return lines.empty() ? "" : block("Glider", lines);
    }

    Lines write(const Sequence& sequence) const {
        Statements fields = statements(sequence);
        fields.take({"Name"});
        fields.omit("0", {"MoveSpeed", "Rarity", "SyncPoint"});
        return named("Anim", sequence.name,
                     statement("Interval", std::array{sequence.start_ms, sequence.end_ms}) +
                         flags_of(sequence.flags, words::sequence_flags) + fields.rest());
    }

    Lines write(const Texture& texture) const {
        Statements fields = statements(texture);
        fields.omit("0", {"ReplaceableId"});
        return block("Bitmap", fields.take({"Image", "ReplaceableId"}) +
                                   flags_of(texture.flags, words::texture_flags));
    }

    Lines write(const LayerTexture& texture) const {
        const bool numbered = model_.version >= version::texture_lists &&
                              (game_ || texture.slot > TextureSlot::reflection);
        const std::string keyword =
            word_for(numbered ? TextureSlot::diffuse : texture.slot, words::slots);
        const std::string slot = numbered ? " <= " + text_of(texture.slot) : "";
        if (!texture.id.track) {
            return fmt::format("static {} {}{},\n", keyword, texture.id.value, slot);
        }
        return track_of(word_for(texture.slot, words::slots), *texture.id.track);
    }

    Lines write(const Layer& layer) const {
        Statements fields = statements(layer);
        fields.take({"TextureID"});
        fields.omit("-1", {"TVertexAnimId"});
        fields.omit("0", {"CoordId", "FresnelOpacity", "FresnelTeamColor"});
        fields.omit("1", {"Alpha", "EmissiveGain"});
        fields.omit("{ 1, 1, 1 }", {"FresnelColor"});
        Lines shader = fields.take({"ShaderTypeId"});
        for (const auto& [name, number] : words::shaders) {
            shader = game_ && !shader.empty() && number == layer.shader
                         ? fmt::format("Shader \"{}\",\n", name)
                         : shader;
        }
        // An unknown mode is drawn as Blend.
        const FilterMode filter =
            layer.filter > FilterMode::modulate_2x ? FilterMode::blend : layer.filter;
        return block("Layer", fmt::format("FilterMode {},\n", word_for(filter, words::filters)) +
                                  flags_of(layer.flags, words::layer_flags) + shader +
                                  each(layer.textures) + fields.rest());
    }

    Lines write(const Material& record) const {
        const Material material = in_form_of(model_.version, record);
        Statements fields = statements(material);
        fields.omit("0", {"PriorityPlane"});
        fields.omit("\"\"", {"Shader"});
        return block("Material", flags_of(material.flags, words::material_flags) + fields.rest() +
                                     each(material.layers));
    }

    Lines write(const TransformTracks& tracks) const {
        return block("TVertexAnim", statements(tracks).rest());
    }

    static Lines faces_of(const Geoset& geoset) {
        const bool only_triangles = std::ranges::count(geoset.face_types, Primitive::triangles) ==
                                    std::ssize(geoset.face_types);
        const bool counted = geoset.face_types.size() == geoset.face_counts.size() &&
                             std::accumulate(geoset.face_counts.begin(), geoset.face_counts.end(),
                                             std::size_t{0}) == geoset.indices.size();
        // Most tools read one group only, and triangles need no more.
        const bool one = only_triangles || !counted;
        Lines groups;
        std::span<const std::uint16_t> rest = geoset.indices;
        const std::size_t count = one ? 1 : geoset.face_types.size();
        for (std::size_t i = 0; i < count; ++i) {
            const auto group = rest.first(one ? rest.size() : geoset.face_counts[i]);
            groups += block(
                word_for(one ? Primitive::triangles : geoset.face_types[i], words::primitives),
                "{ " + joined(group) + " },\n");
            rest = rest.subspan(group.size());
        }
        return block(fmt::format("Faces {} {}", count, geoset.indices.size()), groups);
    }

    static Lines groups_of(const Geoset& geoset) {
        Lines groups;
        std::size_t nodes = 0;
        for (const std::span<const std::int32_t> group : matrix_groups(geoset)) {
            groups += "Matrices { " + joined(group) + " },\n";
            nodes += group.size();
        }
        return block(fmt::format("Groups {} {}", geoset.group_sizes.size(), nodes), groups);
    }

    Lines skin_of(const Geoset& geoset) const {
        Lines rows;
        for (const auto& [bones, weights] : geoset.skin) {
            const std::string row =
                joined<std::uint16_t>(bones) + ", " + joined<std::uint16_t>(weights);
            rows += game_ ? row + ",\n" : "{ " + row + " },\n";
        }
        return (geoset.tangents.empty() ? "" : list_of("Tangents", geoset.tangents)) +
               (rows.empty() ? "" : block(fmt::format("SkinWeights {}", geoset.skin.size()), rows));
    }

    Lines write(const Geoset& geoset) const {
        Lines lines = list_of("Vertices", geoset.positions) + list_of("Normals", geoset.normals);
        for (const std::vector<glm::vec2>& set : geoset.uv_sets) {
            lines += list_of("TVertices", set);
        }
        lines += block("VertexGroup", rows_of(geoset.vertex_groups)) +
                 (reforged() ? skin_of(geoset) : "");
        lines += faces_of(geoset) + groups_of(geoset);
        Statements fields = statements(geoset);
        lines += extent_in(fields);
        for (const Extent& extent : geoset.sequence_extents) {
            Statements own = statements(extent);
            lines += block("Anim", extent_in(own));
        }
        fields.omit("\"\"", {"Name"});
        const Lines selection = fields.take({"SelectionFlags"});
        lines += fields.rest();
        const bool is_odd = (geoset.selection_flags & ~Geoset::unselectable) != 0;
        return block(
            "Geoset",
            lines + (is_odd ? selection : flags_of(geoset.selection_flags, words::geoset_flags)));
    }

    Lines write(const GeosetAnimation& animation) const {
        Statements fields = statements(animation);
        if ((animation.flags & GeosetAnimation::uses_color) == 0 && !animation.color.track) {
            fields.omit("{ 1, 1, 1 }", {"Color"});
        }
        return block("GeosetAnim",
                     flags_of(animation.flags, words::geoset_animation_flags) + fields.rest());
    }

    Lines node(std::string_view keyword, const Node& record, const Lines& inside) const {
        Statements fields = statements(record);
        fields.take({"Name"});
        fields.omit("-1", {"Parent"});
        Lines head =
            fields.take({"ObjectId", "Parent"}) + flags_of(record.flags, words::node_flags);
        for (const auto& [part, bit] : words::own_parts) {
            if ((record.flags & bit) != 0) {
                head += game_ ? fmt::format("DontInherit{},\n", part)
                              : fmt::format("DontInherit {{ {} }},\n", part);
            }
        }
        return named(keyword, record.name, head + inside + fields.rest());
    }

    Lines write(const Node& helper) const { return node("Helper", helper, ""); }

    Lines write(const Bone& bone) const {
        return node(
            "Bone", bone.node,
            fmt::format("GeosetId {},\nGeosetAnimId {},\n",
                        bone.geoset == no_id ? "Multiple" : text_of(bone.geoset),
                        bone.geoset_animation == no_id ? "None" : text_of(bone.geoset_animation)));
    }

    Lines write(const Light& light) const {
        const bool casts = light.casts_shadow != 0 && model_.version >= version::shadow_range;
        return node("Light", light.node,
                    word_for(light.type, words::light_types) + ",\n" +
                        (casts ? "ShadowCasting,\n" : "") + statements(light).rest());
    }

    Lines write(const Attachment& attachment) const {
        Statements fields = statements(attachment);
        fields.omit("\"\"", {"Path"});
        return node("Attachment", attachment.node, fields.rest());
    }

    Lines write(const ModelEmitter& emitter) const {
        constexpr auto game_flags =
            std::to_array<words::Flag>({{"EmitterUsesMdl", ModelEmitter::uses_model},
                                        {"EmitterUsesTga", ModelEmitter::uses_image}});
        Statements fields = statements(emitter);
        const Lines particle = fields.take({"LifeSpan", "InitVelocity", "Path"});
        return node("ParticleEmitter", emitter.node,
                    flags_of(emitter.node.flags, game_ ? game_flags : words::model_emitter_flags) +
                        fields.rest() + (game_ ? particle : block("Particle", particle)));
    }

    Lines write(const ParticleEmitter& emitter) const {
        Statements fields = statements(emitter);
        fields.omit("0", {"PriorityPlane", "ReplaceableId"});
        Lines colors;
        for (glm::vec3 color : emitter.colors) {
            reorder(color, Channels::bgr);
            colors += statement("Color", color);
        }
        Lines segments = block("SegmentColor", colors);
        segments.insert(segments.size() - 1, ",");
        return node("ParticleEmitter2", emitter.node,
                    flags_of(emitter.node.flags, words::particle_flags) +
                        (emitter.squirt != 0 ? "Squirt,\n" : "") +
                        fmt::format("{},\n{},\n", word_for(emitter.filter, words::particle_filters),
                                    word_for(emitter.parts, words::particle_parts)) +
                        segments + fields.rest());
    }

    Lines write(const PopcornEmitter& emitter) const {
        Statements fields = statements(emitter);
        fields.omit("0", {"ReplaceableId"});
        return node("ParticleEmitterPopcorn", emitter.node,
                    flags_of(emitter.node.flags, words::popcorn_flags) + fields.rest());
    }

    Lines write(const RibbonEmitter& ribbon) const {
        return node("RibbonEmitter", ribbon.node, statements(ribbon).rest());
    }

    Lines write(const EventObject& event) const {
        const Lines global =
            event.global_sequence == no_id ? "" : statement("GlobalSeqId", event.global_sequence);
        return node("EventObject", event.node,
                    block(fmt::format("EventTrack {}", event.times_ms.size()),
                          global + rows_of(event.times_ms)));
    }

    Lines write(const Camera& camera) const {
        Statements fields = statements(camera);
        fields.take({"Name", "TargetTranslation"});
        return named("Camera", camera.name,
                     fields.rest() +
                         block("Target", statement("Position", camera.target) +
                                             (camera.target_offset
                                                  ? track_of("Translation", *camera.target_offset)
                                                  : "")));
    }

    Lines write(const CollisionShape& collision) const {
        const bool round = collision.shape == Shape::sphere || collision.shape == Shape::cylinder;
        const std::vector<glm::vec3> points{collision.points.begin(),
                                            collision.points.end() -
                                                (collision.shape == Shape::sphere ? 1 : 0)};
        return node("CollisionShape", collision.node,
                    word_for(collision.shape, words::shapes) + ",\n" + list_of("Vertices", points) +
                        (round ? statement("BoundsRadius", collision.radius) : ""));
    }

    static Lines write(const FaceEffect& effect) {
        return named("FaceFX", effect.target, statement("Path", effect.path));
    }

    const Model& model_;
    bool game_;
};

} // namespace

core::Bytes write_mdl(const Model& model, Dialect dialect) {
    Lines text = Writer{model, dialect}.all();
    std::ranges::replace(text, '\r', '\n');
    return {text.begin(), text.end()};
}

} // namespace diorama::warcraft::mdx
