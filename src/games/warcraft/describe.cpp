#include "games/warcraft/describe.hpp"

#include "asset/dependencies.hpp"
#include "core/text.hpp"
#include "games/warcraft/format/read.hpp"
#include "games/warcraft/format/walk.hpp"
#include "games/warcraft/play/event_point.hpp"
#include "games/warcraft/play/event_tables.hpp"
#include "games/warcraft/play/model_emitter.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace diorama::warcraft {
namespace {

using asset::Dependencies;
using Kind = asset::Loader::Kind;

std::string text(const mdx::Text& field) {
    return core::to_utf8(field.value);
}

template <class Record, class Describe>
Json each(const std::vector<Record>& records, const Describe& describe) {
    Json list = Json::array();
    for (const Record& record : records) {
        list.push_back(describe(record));
    }
    return list;
}

/// Adds what an event's row needs, and answers whether there is such a row.
bool add_event_files(const EventName& name, const LoadContext& context,
                     Dependencies& dependencies) {
    EventTables tables{context.loader, context.file.location};
    if (name.family == "SND") {
        const std::shared_ptr<const SoundRow> row = tables.event_sound(name.row);
        for (const std::string& path : row ? row->files : std::vector<std::string>{}) {
            dependencies.add(Kind::sound, path);
        }
        return row != nullptr;
    }
    if (name.family == "SPN") {
        const std::shared_ptr<const std::string> path = tables.spawn_model(name.row);
        dependencies.add(Kind::model, path ? *path : "");
        return path != nullptr;
    }
    const std::optional<DecalTable> table = name.decal_table();
    const std::shared_ptr<const DecalRow> row = table ? tables.decal(*table, name.row) : nullptr;
    dependencies.add(Kind::texture, row ? row->texture_path : "");
    return row != nullptr;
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

Json counts_of(const mdx::Model& model) {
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

std::string texture_name(const mdx::Texture& texture) {
    if (texture.replaceable_id == team_color_id || texture.replaceable_id == team_glow_id) {
        return texture.replaceable_id == team_color_id ? "(team colour)" : "(team glow)";
    }
    const std::string path = texture_path(texture);
    return path.empty() ? fmt::format("(replaceable {})", texture.replaceable_id)
                        : core::to_utf8(path);
}

std::string texture_name(std::int32_t id, const mdx::Model& model) {
    return indexes(id, model.textures) ? texture_name(model.textures[id])
                                       : fmt::format("(no texture {})", id);
}

Json describe_geoset(const mdx::Geoset& geoset, const mdx::Model& model) {
    const mdx::Material none;
    const mdx::Material& material =
        indexes(geoset.material, model.materials) ? model.materials[geoset.material] : none;
    const auto describe_layer = [&](const mdx::Layer& layer) -> Json {
        const auto name = [&](const mdx::LayerTexture& texture) {
            return texture_name(texture.id.value, model);
        };
        return {{"filter", layer.filter},
                {"filter_name", filter_name(layer.filter)},
                {"textures", each(layer.textures, name)}};
    };
    return {{"vertices", geoset.positions.size()},
            {"triangles", geoset.indices.size() / 3},
            {"level_of_detail", geoset.level_of_detail},
            {"material", geoset.material},
            {"priority", material.priority_plane},
            {"layers", each(material.layers, describe_layer)}};
}

Json describe_emitter(const mdx::ParticleEmitter& emitter, const mdx::Model& model) {
    return {{"name", text(emitter.node.name)},
            {"priority", emitter.priority_plane},
            {"filter_name", filter_name(layer_filter(emitter.filter))},
            {"texture", emitter.replaceable_id != 0
                            ? texture_name({.replaceable_id = emitter.replaceable_id})
                            : texture_name(emitter.texture, model)}};
}

Json describe_nodes(const mdx::Model& model) {
    Json nodes = Json::array();
    mdx::for_each_list(model, [&]<class List>(core::Tag tag, const List& list, std::uint32_t) {
        for (std::size_t i = 0; i < list.size(); ++i) {
            if (const mdx::Node* node = mdx::node_in(list[i])) {
                nodes.push_back({{"id", node->object_id},
                                 {"name", text(node->name)},
                                 {"kind", mdx::noun_for(tag)},
                                 {"index", i}});
            }
        }
    });
    return nodes;
}

/// Its points are given from its node's pivot.
Json describe_shape(const mdx::CollisionShape& shape, const mdx::Model& model) {
    constexpr std::array names{"box", "plane", "sphere", "cylinder"};
    const std::int32_t id = shape.node.object_id;
    Json points = Json::array();
    for (const glm::vec3 point :
         std::span{shape.points}.first(shape.shape == mdx::Shape::sphere ? 1 : 2)) {
        const glm::vec3 offset =
            point - (indexes(id, model.pivots) ? model.pivots[id] : glm::vec3{0});
        points.push_back({offset.x, offset.y, offset.z});
    }
    return {{"node", id},
            {"shape", names[std::min(static_cast<std::size_t>(shape.shape), names.size() - 1)]},
            {"points", points},
            {"radius", shape.radius}};
}

Json describe_sequence(const mdx::Sequence& sequence) {
    return {{"name", text(sequence.name)},
            {"start", sequence.start_ms},
            {"end", sequence.end_ms},
            {"loops", (sequence.flags & mdx::Sequence::plays_once) == 0},
            {"move_speed", sequence.move_speed}};
}

} // namespace

void describe_model(const LoadContext& context, Json& description) {
    const mdx::Model& model = context.records;
    Dependencies dependencies{context.loader, context.file.location};
    add_own_files(model, dependencies);

    description["format"] = mdx::is_mdx(context.file.bytes) ? "mdx" : "mdl";
    description["version"] = model.version;
    description["name"] = text(model.name);
    description["counts"] = counts_of(model);
    description["sequences"] = each(model.sequences, describe_sequence);
    description["geosets"] =
        each(model.geosets, [&](const auto& one) { return describe_geoset(one, model); });
    description["particle_emitters2"] = each(
        model.particle_emitters, [&](const auto& one) { return describe_emitter(one, model); });
    description["nodes"] = describe_nodes(model);
    description["collision_shapes"] =
        each(model.collision_shapes, [&](const auto& one) { return describe_shape(one, model); });
    description["attachments"] =
        each(model.attachments, [](const auto& one) { return text(one.node.name); });
    description["cameras"] = each(model.cameras, [](const auto& one) { return text(one.name); });
    description["events"] = each(model.events, [&](const mdx::EventObject& event) -> Json {
        return {
            {"name", text(event.node.name)},
            {"global_sequence", event.global_sequence},
            {"resolved", add_event_files(EventName{event.node.name.value}, context, dependencies)},
            {"keys", event.times_ms}};
    });
    dependencies.write(description);
}

void describe_table(const Table& table, Json& description) {
    description["format"] = "slk";
    description["counts"] = {{"rows", table.row_count()}, {"columns", table.columns().size()}};
    description["columns"] = each(table.columns(), core::to_utf8);
    Json& keys = description["keys"] = Json::array();
    for (std::size_t i = 0; i < table.row_count(); ++i) {
        keys.push_back(core::to_utf8(table.row(i).key()));
    }
}

} // namespace diorama::warcraft
