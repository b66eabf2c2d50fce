#include "games/warcraft/describe.hpp"

#include "core/text.hpp"
#include "games/warcraft/format/read.hpp"
#include "games/warcraft/format/walk.hpp"
#include "games/warcraft/play/event_point.hpp"
#include "games/warcraft/play/event_tables.hpp"
#include "games/warcraft/play/model_emitter.hpp"

#include <fmt/core.h>

namespace diorama::warcraft {
namespace {

using asset::Dependencies;
using asset::list_of;
using asset::Outline;
using Record = Value::Record;
using Kind = asset::Loader::Kind;

std::string text(const mdx::Text& field) {
    return core::to_utf8(field.value);
}

/// What an event's row names. None when there is no such row.
std::optional<std::vector<Dependency>> files_of(const mdx::EventObject& event,
                                                const LoadContext& context) {
    const EventName name{event.node.name.value};
    EventTables tables{context.loader, context.file.location};
    std::vector<Dependency> files;
    const auto add_sounds = [&](const std::shared_ptr<const SoundRow>& row) {
        for (const std::string& path : row ? row->files : std::vector<std::string>{}) {
            files.push_back({path, Kind::sound});
        }
    };
    if (name.family == "SND") {
        const std::shared_ptr<const SoundRow> row = tables.event_sound(name.row);
        add_sounds(row);
        return row ? std::optional{files} : std::nullopt;
    }
    if (name.family == "SPN") {
        if (const std::shared_ptr<const std::string> path = tables.spawn_model(name.row)) {
            files.push_back({*path, Kind::model});
        }
    } else if (const std::optional<DecalTable> table = name.decal_table()) {
        const std::shared_ptr<const DecalRow> dry = tables.decal(*table, name.row);
        for (const auto& row : {dry, dry ? tables.on_water(*dry) : nullptr}) {
            if (row) {
                files.push_back({row->texture_path, Kind::texture});
                add_sounds(row->sound.empty() ? nullptr : tables.labelled_sound(row->sound));
            }
        }
    }
    return files.empty() ? std::nullopt : std::optional{files};
}

void add_own_files(const mdx::Model& model, Dependencies& dependencies) {
    for (const mdx::Texture& texture : model.textures) {
        dependencies.add(Kind::texture, texture_path(texture));
    }
    for (const mdx::ParticleEmitter& emitter : model.particle_emitters) {
        dependencies.add(Kind::texture, texture_path({.replaceable_id = emitter.replaceable_id}));
    }
    for (const mdx::Attachment& attachment : model.attachments) {
        dependencies.add(Kind::model, attachment.path.value);
    }
    for (const mdx::ModelEmitter& emitter : model.model_emitters) {
        dependencies.add(emits_images(emitter) ? Kind::texture : Kind::model, emitter.path.value);
    }
    for (const mdx::PopcornEmitter& emitter : model.popcorn_emitters) {
        dependencies.add(Kind::other, emitter.path.value);
    }
    for (const mdx::FaceEffect& effect : model.face_effects) {
        dependencies.add(Kind::other, effect.path.value);
    }
}

std::vector<Description::Count> counts_of(const mdx::Model& model) {
    std::size_t layers = 0;
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    for (const mdx::Material& material : model.materials) {
        layers += material.layers.size();
    }
    for (const mdx::Geoset& geoset : model.geosets) {
        vertices += geoset.positions.size();
        triangles += geoset.indices.size() / 3;
    }
    return {{"sequences", model.sequences.size()},
            {"global_sequences", model.global_sequences_ms.size()},
            {"textures", model.textures.size()},
            {"materials", model.materials.size()},
            {"layers", layers},
            {"geosets", model.geosets.size()},
            {"vertices", vertices},
            {"triangles", triangles},
            {"bones", model.bones.size()},
            {"helpers", model.helpers.size()},
            {"attachments", model.attachments.size()},
            {"lights", model.lights.size()},
            {"cameras", model.cameras.size()},
            {"particle_emitters", model.model_emitters.size()},
            {"particle_emitters2", model.particle_emitters.size()},
            {"popcorn_emitters", model.popcorn_emitters.size()},
            {"ribbon_emitters", model.ribbon_emitters.size()},
            {"event_objects", model.events.size()},
            {"collision_shapes", model.collision_shapes.size()},
            {"texture_animations", model.texture_animations.size()},
            {"geoset_animations", model.geoset_animations.size()}};
}

std::string texture_name(const mdx::Texture& texture, const core::CodePage& code_page = {}) {
    if (texture.replaceable_id == team_color_id || texture.replaceable_id == team_glow_id) {
        return texture.replaceable_id == team_color_id ? "(team colour)" : "(team glow)";
    }
    const std::string path = texture_path(texture);
    return path.empty() ? fmt::format("(replaceable {})", texture.replaceable_id)
                        : code_page.to_utf8(path);
}

std::string texture_name(std::int32_t id, const LoadContext& context) {
    const std::vector<mdx::Texture>& textures = context.records.textures;
    return indexes(id, textures) ? texture_name(textures[id], context.file.code_page)
                                 : fmt::format("(no texture {})", id);
}

const mdx::Material& material_of(const mdx::Geoset& geoset, const mdx::Model& model) {
    static const mdx::Material none;
    return indexes(geoset.material, model.materials) ? model.materials[geoset.material] : none;
}

Record describe_geoset(const mdx::Geoset& geoset, const LoadContext& context) {
    const mdx::Material& material = material_of(geoset, context.records);
    const auto describe_layer = [&](const mdx::Layer& layer) -> Record {
        const auto name = [&](const mdx::LayerTexture& texture) {
            return texture_name(texture.id.value, context);
        };
        return {{"filter", static_cast<std::uint32_t>(layer.filter)},
                {"filter_name", filter_name(layer.filter)},
                {"textures", list_of(layer.textures, name)}};
    };
    return {{"vertices", geoset.positions.size()},
            {"triangles", geoset.indices.size() / 3},
            {"level_of_detail", geoset.level_of_detail},
            {"material", geoset.material},
            {"priority", material.priority_plane},
            {"layers", list_of(material.layers, describe_layer)}};
}

Record describe_emitter(const mdx::ParticleEmitter& emitter, const LoadContext& context) {
    return {{"name", text(emitter.node.name)},
            {"priority", emitter.priority_plane},
            {"filter_name", filter_name(layer_filter(emitter.filter))},
            {"texture", emitter.replaceable_id != 0
                            ? texture_name({.replaceable_id = emitter.replaceable_id})
                            : texture_name(emitter.texture, context)}};
}

Record describe_node(const Outline::Node& node) {
    const Subject& subject = node.subject;
    return {
        {"id", node.id}, {"name", subject.name}, {"kind", subject.noun}, {"index", subject.index}};
}

Record describe_shape(const Outline::Shape& shape) {
    constexpr std::array names{"box", "plane", "sphere", "cylinder"};
    const std::size_t count = shape.kind == Outline::Shape::Kind::sphere ? 1 : 2;
    const auto numbers = [](Vec3 point) { return Value::List{point.x, point.y, point.z}; };
    return {{"node", shape.node},
            {"shape", names[static_cast<std::size_t>(shape.kind)]},
            {"points", list_of(std::span{shape.points}.first(count), numbers)},
            {"radius", shape.radius}};
}

Record describe_sequence(const mdx::Sequence& sequence) {
    return {{"name", text(sequence.name)},
            {"start", sequence.start_ms},
            {"end", sequence.end_ms},
            {"loops", (sequence.flags & mdx::Sequence::plays_once) == 0},
            {"move_speed", sequence.move_speed}};
}

Outline::Shape outline_of(const mdx::CollisionShape& shape, const mdx::Model& model) {
    using ShapeKind = Outline::Shape::Kind;
    const std::int32_t id = shape.node.object_id;
    const glm::vec3 pivot = indexes(id, model.pivots) ? model.pivots[id] : glm::vec3{0};
    const auto kind = std::min(static_cast<std::uint32_t>(shape.shape),
                               static_cast<std::uint32_t>(ShapeKind::cylinder));
    return {id,
            static_cast<ShapeKind>(kind),
            {core::plain(shape.points[0] - pivot), core::plain(shape.points[1] - pivot)},
            shape.radius};
}

} // namespace

Outline outline_of(const LoadContext& context) {
    const mdx::Model& model = context.records;
    Outline outline;
    mdx::for_each_record(model, [&]<class R>(const Subject& subject, const R& record) {
        if (const mdx::Node* node = mdx::node_in(record)) {
            outline.nodes.push_back({node->object_id, subject,
                                     std::same_as<R, mdx::Bone> || std::same_as<R, mdx::Node>,
                                     std::same_as<R, mdx::Attachment>});
        }
    });
    for (const mdx::Geoset& geoset : model.geosets) {
        Outline::Mesh& mesh =
            outline.meshes.emplace_back(Outline::Mesh{geoset.indices.size() / 3, geoset.material});
        for (const mdx::Layer& layer : material_of(geoset, model).layers) {
            mesh.layers.push_back(
                layer.textures.empty() ? "" : texture_name(layer.textures[0].id.value, context));
        }
    }
    for (const mdx::CollisionShape& shape : model.collision_shapes) {
        outline.collision_shapes.push_back(outline_of(shape, model));
    }
    const auto is_of_team = [](const auto& one) {
        return one.replaceable_id == team_color_id || one.replaceable_id == team_glow_id;
    };
    outline.has_team_color = std::ranges::any_of(model.textures, is_of_team) ||
                             std::ranges::any_of(model.particle_emitters, is_of_team);
    return outline;
}

void describe_model(const LoadContext& context, Description& description) {
    const mdx::Model& model = context.records;
    const Outline outline = outline_of(context);
    const auto geoset = [&](const auto& one) { return describe_geoset(one, context); };
    const auto emitter = [&](const auto& one) { return describe_emitter(one, context); };
    const auto event = [&](const mdx::EventObject& one) -> Record {
        return {{"name", text(one.node.name)},
                {"global_sequence", one.global_sequence},
                {"resolved", files_of(one, context).has_value()},
                {"keys", list_of(one.times_ms, std::identity{})}};
    };
    description.version = model.version;
    description.counts = counts_of(model);
    description.details = {
        {"name", text(model.name)},
        {"sequences", list_of(model.sequences, describe_sequence)},
        {"geosets", list_of(model.geosets, geoset)},
        {"particle_emitters2", list_of(model.particle_emitters, emitter)},
        {"nodes", list_of(outline.nodes, describe_node)},
        {"collision_shapes", list_of(outline.collision_shapes, describe_shape)},
        {"attachments",
         list_of(model.attachments, [](const auto& one) { return text(one.node.name); })},
        {"cameras", list_of(model.cameras, [](const auto& one) { return text(one.name); })},
        {"events", list_of(model.events, event)}};
}

void list_files(const LoadContext& context, Dependencies& dependencies) {
    add_own_files(context.records, dependencies);
    for (const mdx::EventObject& event : context.records.events) {
        for (const Dependency& file :
             files_of(event, context).value_or(std::vector<Dependency>{})) {
            dependencies.add(file.kind, file.path);
        }
    }
}

void describe_table(const Table& table, Description& description) {
    Value::List keys;
    for (std::size_t i = 0; i < table.row_count(); ++i) {
        keys.emplace_back(core::to_utf8(table.row(i).key()));
    }
    description.counts = {{"rows", table.row_count()}, {"columns", table.columns().size()}};
    description.details = {{"columns", list_of(table.columns(), core::to_utf8)},
                           {"keys", std::move(keys)}};
}

} // namespace diorama::warcraft
