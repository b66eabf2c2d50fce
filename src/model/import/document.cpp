#include "model/import/document.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "model/clips.hpp"
#include "model/import/looks.hpp"
#include "model/import/pictures.hpp"
#include "model/sample/recorder.hpp"
#include "model/sample/shapes.hpp"

#include <algorithm>
#include <utility>

namespace diorama::importing {
namespace {

Value::Record describe_clip(const model::Clip& clip) {
    return {{"name", clip.name},
            {"duration", std::llround(core::to_milliseconds(duration_of(clip)))},
            {"loops", clip.loops}};
}

Value::Record describe_material(const model::Material& material) {
    constexpr std::array alpha_names{"opaque", "mask", "blend"};
    return {{"name", material.name},
            {"alpha", alpha_names[static_cast<std::size_t>(material.alpha)]},
            {"two_sided", material.two_sided},
            {"emits", material.emission != glm::vec3{0}}};
}

Value::Record describe_light(const model::Light& light) {
    constexpr std::array kind_names{"point", "spot", "sun", "ambient"};
    return {{"name", light.name},
            {"kind", kind_names[static_cast<std::size_t>(light.kind)]},
            {"intensity", light.intensity}};
}

} // namespace

Result<> MeshDocument::describe(Description& description) {
    const model::Model& model = mesh_.model;
    std::size_t triangles = 0;
    Value::List objects;
    for (const model::Node& node : model.nodes) {
        if (const std::size_t count = node.mesh ? triangle_count(model.meshes[*node.mesh]) : 0) {
            objects.emplace_back(Value::Record{{"name", node.name}, {"triangles", count}});
            triangles += count;
        }
    }
    description.counts = {{"objects", objects.size()},           {"triangles", triangles},
                          {"materials", model.materials.size()}, {"images", model.textures.size()},
                          {"lights", model.lights.size()},       {"animations", mesh_.animations},
                          {"sequences", model.clips.size()},     {"cameras", model.cameras.size()}};
    description.details = {
        {"up", model.up == model::Up::y ? "y" : "z"},
        {"metres_per_unit", model.metres_per_unit},
        {"objects", std::move(objects)},
        {"materials", asset::list_of(model.materials, describe_material)},
        {"lights", asset::list_of(model.lights, describe_light)},
        {"sequences", asset::list_of(model.clips, describe_clip)},
        {"cameras", asset::list_of(model.cameras, [](auto& one) { return one.name; })}};
    return {};
}

void MeshDocument::list_dependencies(asset::Dependencies& dependencies) {
    for (const std::string& path : mesh_.companions) {
        dependencies.add(DependencyKind::companion, path);
    }
    for (const model::Texture& picture : mesh_.model.textures) {
        if (picture.bytes.empty()) {
            dependencies.add(DependencyKind::texture,
                             path_from(file().location, picture.name, loader()));
        }
    }
}

asset::Outline MeshDocument::outline() const {
    const model::Model& model = mesh_.model;
    asset::Outline outline{.is_plain_mesh = true};
    // Only a model that moves has a pose.
    for (int id = 0; id < std::ssize(model.nodes) && !model.clips.empty(); ++id) {
        outline.nodes.push_back({.id = id,
                                 .subject = {Subject::Kind::node, "node",
                                             static_cast<std::size_t>(id), model.nodes[id].name},
                                 .is_socket = model.nodes[id].socket});
    }
    for (const model::Skin& skin :
         model.clips.empty() ? std::span<const model::Skin>{} : model.skins) {
        for (const model::Skin::Joint& joint : skin.joints) {
            outline.nodes[joint.node].is_joint = true;
        }
    }
    return outline;
}

Result<> MeshDocument::to_model(const ConvertOptions& options, model::Model& model) {
    if (is_idtech(mesh_.kind)) {
        return sampling::record_still(*this, options, model); // With the game's materials.
    }
    model = mesh_.model;
    model.name = core::to_utf8(core::stem_of(file().name));
    model.metres_per_unit = model.metres_per_unit.value_or(core::metres_in_map_unit);
    model.losses.insert(mesh_.unread.begin(), mesh_.unread.end());
    for (model::Node& node : model.nodes) {
        // An FBX node's matrix is made of a pose, but may be too rough for glTF to take as one.
        if (mesh_.kind == Kind::fbx && node.matrix) {
            node.pose = sampling::pose_of(*std::exchange(node.matrix, std::nullopt));
        }
    }
    embed_pictures(model, file().location, loader());
    return {};
}

Result<std::shared_ptr<const asset::Asset>> MeshDocument::load() {
    note_ignored_features(mesh_, file().name, loader().warnings());
    return asset_of(mesh_.model, file().location, loader());
}

} // namespace diorama::importing
