#include "model/import/document.hpp"

#include "model/import/looks.hpp"
#include "model/sample/recorder.hpp"

namespace diorama::importing {
namespace {

Value::Record describe_object(const model::Mesh& object) {
    return {{"name", object.name}, {"triangles", triangle_count(object)}};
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
    for (const model::Mesh& object : model.meshes) {
        triangles += triangle_count(object);
    }
    description.counts = {{"objects", model.meshes.size()},      {"triangles", triangles},
                          {"materials", model.materials.size()}, {"images", model.textures.size()},
                          {"lights", model.lights.size()},       {"animations", mesh_.animations}};
    description.details = {{"up", model.up == model::Up::y ? "y" : "z"},
                           {"metres_per_unit", model.metres_per_unit},
                           {"objects", asset::list_of(model.meshes, describe_object)},
                           {"materials", asset::list_of(model.materials, describe_material)},
                           {"lights", asset::list_of(model.lights, describe_light)}};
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

Result<> MeshDocument::to_model(const ConvertOptions& options, model::Model& model) {
    return sampling::record_still(*this, options, model);
}

Result<std::shared_ptr<const asset::Asset>> MeshDocument::load() {
    note_ignored_features(mesh_, file().name, loader().warnings());
    return asset_of(mesh_.model, file().location, loader());
}

} // namespace diorama::importing
