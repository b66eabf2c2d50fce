#include "model/import/formats.hpp"

#include "asset/dependencies.hpp"
#include "core/try.hpp"
#include "model/import/looks.hpp"
#include "model/import/read.hpp"
#include "model/sample/still_format.hpp"

#include <nlohmann/json.hpp>

namespace diorama::importing {
namespace {

using Json = nlohmann::ordered_json;

void describe_model(const model::Model& model, Json& description) {
    constexpr std::array alpha_names{"opaque", "mask", "blend"};
    constexpr std::array light_names{"point", "spot", "sun", "ambient"};
    description["up"] = model.up == model::Up::y ? "y" : "z";
    description["metres_per_unit"] = model.metres_per_unit ? Json(*model.metres_per_unit) : Json();
    Json objects = Json::array();
    std::size_t triangles = 0;
    for (const model::Object& object : model.objects) {
        triangles += triangle_count(object);
        objects.push_back({{"name", object.name}, {"triangles", triangle_count(object)}});
    }
    description["counts"] = {{"objects", model.objects.size()},
                             {"triangles", triangles},
                             {"materials", model.materials.size()},
                             {"images", model.pictures.size()},
                             {"lights", model.lights.size()}};
    description["objects"] = std::move(objects);
    Json& materials = description["materials"] = Json::array();
    for (const model::Material& material : model.materials) {
        materials.push_back({{"name", material.name},
                             {"alpha", alpha_names[static_cast<std::size_t>(material.alpha)]},
                             {"two_sided", material.two_sided},
                             {"emits", material.emission != glm::vec3{0}}});
    }
    Json& lights = description["lights"] = Json::array();
    for (const model::Light& light : model.lights) {
        lights.push_back({{"name", light.name},
                          {"kind", light_names[static_cast<std::size_t>(light.kind)]},
                          {"intensity", light.intensity}});
    }
}

class MeshFormat final : public sampling::StillFormat {
public:
    bool sniff(core::ByteView bytes) const override { return importing::sniff(bytes).has_value(); }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        const Result<MeshFile> read = read_mesh(file, loader);
        DIORAMA_TRY(read);
        description["format"] = to_string(read->kind);
        describe_model(read->model, description);
        description["counts"]["animations"] = read->animations;
        asset::Dependencies dependencies{loader, file.location};
        for (const std::string& path : read->companions) {
            dependencies.add(asset::Loader::Kind::companion, path);
        }
        for (const model::Picture& picture : read->model.pictures) {
            if (picture.bytes.empty()) {
                dependencies.add(asset::Loader::Kind::texture,
                                 path_from(file.location, picture.path, loader));
            }
        }
        dependencies.write(description);
        return {};
    }

    Result<std::shared_ptr<const asset::Asset>> load(const vfs::File& file,
                                                     asset::Loader& loader) const override {
        Result<MeshFile> read = read_mesh(file, loader);
        DIORAMA_TRY(read);
        note_ignored_features(*read, file.name, loader.warnings());
        return asset_of(std::move(read->model), file.location, loader);
    }
};

} // namespace

const asset::Format& mesh_format() {
    static const MeshFormat format;
    return format;
}

} // namespace diorama::importing
