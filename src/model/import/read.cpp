#include "model/import/read.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "model/import/assimp.hpp"
#include "model/import/lwo.hpp"
#include "model/import/materials.hpp"
#include "vfs/path.hpp"

#include <assimp/scene.h>
#include <glm/matrix.hpp>

#include <algorithm>

namespace diorama::importing {
namespace {

glm::vec3 to_glm(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

glm::mat4 to_glm(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1, m.d1},
            {m.a2, m.b2, m.c2, m.d2},
            {m.a3, m.b3, m.c3, m.d3},
            {m.a4, m.b4, m.c4, m.d4}};
}

std::optional<double> number_in(const aiMetadata* data, std::string_view key) {
    for (unsigned i = 0; data != nullptr && i < data->mNumProperties; ++i) {
        const aiMetadataEntry& entry = data->mValues[i];
        if (data->mKeys[i].C_Str() != key) {
            continue;
        }
        switch (entry.mType) {
        case AI_INT32:
            return *static_cast<const std::int32_t*>(entry.mData);
        case AI_FLOAT:
            return *static_cast<const float*>(entry.mData);
        case AI_DOUBLE:
            return *static_cast<const double*>(entry.mData);
        default:
            break;
        }
    }
    return std::nullopt;
}

struct Node {
    const aiNode* source = nullptr;
    glm::mat4 transform{1};
};

/// In file order. The root that Assimp adds to some formats only turns them to its own axes.
std::vector<Node> nodes_of(const aiScene& scene, Kind kind) {
    const bool own_root = is_gltf(kind) || kind == Kind::lwo;
    std::vector<Node> waiting{
        {scene.mRootNode, own_root ? to_glm(scene.mRootNode->mTransformation) : glm::mat4{1}}};
    std::vector<Node> nodes;
    while (!waiting.empty()) {
        const Node& node = nodes.emplace_back(waiting.back());
        waiting.pop_back();
        for (unsigned i = node.source->mNumChildren; i-- > 0;) {
            const aiNode* child = node.source->mChildren[i];
            waiting.push_back({child, node.transform * to_glm(child->mTransformation)});
        }
    }
    return nodes;
}

using NodesByName = std::map<std::string_view, const Node*>;

/// A skinned mesh lies where its bones put it, wherever its own node is.
void pose(const aiMesh& mesh, const NodesByName& nodes, const glm::mat4& unskinned,
          std::vector<model::Vertex>& vertices) {
    std::vector<glm::mat4> sums(vertices.size(), glm::mat4{0});
    for (const aiBone* bone : std::span{mesh.mBones, mesh.mNumBones}) {
        const auto node = nodes.find(bone->mName.C_Str());
        const glm::mat4 matrix =
            node == nodes.end() ? unskinned : node->second->transform * to_glm(bone->mOffsetMatrix);
        for (const aiVertexWeight& share : std::span{bone->mWeights, bone->mNumWeights}) {
            if (share.mVertexId < sums.size()) {
                sums[share.mVertexId] += matrix * share.mWeight;
            }
        }
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const float weight = sums[i][3][3];
        const glm::mat4 matrix = weight > 0 ? sums[i] / weight : unskinned;
        vertices[i].position = core::transform_point(matrix, vertices[i].position);
        vertices[i].normal = core::transform_vector(matrix, vertices[i].normal);
    }
}

model::Surface surface_of(const aiMesh& mesh) {
    model::Surface surface{.material = mesh.mMaterialIndex};
    surface.vertices.reserve(mesh.mNumVertices);
    const aiVector3D* uvs = mesh.mTextureCoords[0];
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        surface.vertices.push_back({to_glm(mesh.mVertices[i]),
                                    mesh.mNormals ? to_glm(mesh.mNormals[i]) : glm::vec3{0},
                                    uvs ? glm::vec2{uvs[i].x, 1 - uvs[i].y} : glm::vec2{0}});
    }
    for (const aiFace& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
        if (face.mNumIndices == 3) {
            surface.indices.insert(surface.indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    return surface;
}

model::Object object_of(const Node& node, const aiScene& scene, Kind kind,
                        const NodesByName& nodes) {
    model::Object object{core::to_utf8(node.source->mName.C_Str())};
    for (const unsigned index : std::span{node.source->mMeshes, node.source->mNumMeshes}) {
        const aiMesh& mesh = *scene.mMeshes[index];
        model::Surface surface = surface_of(mesh);
        const bool skinned = mesh.mNumBones > 0 && kind != Kind::md5mesh;
        if (skinned) {
            pose(mesh, nodes, node.transform, surface.vertices);
        }
        model::transform(surface, skinned ? glm::mat4{1} : node.transform);
        if (!surface.indices.empty()) {
            object.surfaces.push_back(std::move(surface));
        }
    }
    return object;
}

model::Light light_of(const aiLight& source, const Node& node, Kind kind) {
    using LightKind = model::Light::Kind;
    const glm::vec3 color{source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b};
    const float peak = core::clamp_finite(std::max({color.r, color.g, color.b}), 0.0F, 1e12F);
    // glTF measures a cone from its axis, and the others across it.
    const float to_half = is_gltf(kind) ? 1 : 0.5F;
    const double range = number_in(node.source->mMetaData, "PBR_LightRange").value_or(0);
    return {.name = core::to_utf8(source.mName.C_Str()),
            .kind = source.mType == aiLightSource_SPOT          ? LightKind::spot
                    : source.mType == aiLightSource_DIRECTIONAL ? LightKind::sun
                    : source.mType == aiLightSource_AMBIENT     ? LightKind::ambient
                                                                : LightKind::point,
            .position = core::transform_point(node.transform, to_glm(source.mPosition)),
            .direction = core::unit_or(
                core::transform_vector(node.transform, to_glm(source.mDirection)), {0, 0, -1}),
            .color = peak > 0 ? color / peak : glm::vec3{1},
            .intensity = peak,
            .range = static_cast<float>(core::clamp_finite(range, 0.0, 1e12)),
            .inner_radians = source.mAngleInnerCone * to_half,
            .outer_radians = source.mAngleOuterCone * to_half};
}

void set_space(const aiScene& scene, Kind kind, model::Model& model) {
    constexpr glm::mat3 y_up_facing_z{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}};
    constexpr glm::mat3 y_up_facing_x{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    constexpr glm::mat3 z_up_facing_minus_y{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}};
    model.to_stage = kind == Kind::lwo ? y_up_facing_x : y_up_facing_z;
    if (is_gltf(kind)) {
        model.metres_per_unit = 1;
    } else if (kind == Kind::ase || kind == Kind::md5mesh) {
        model.up = model::Up::z;
        model.to_stage = glm::mat3{1};
    } else if (kind == Kind::fbx) {
        const double centimetres = number_in(scene.mMetaData, "UnitScaleFactor").value_or(1);
        model.metres_per_unit =
            static_cast<float>(core::clamp_finite(centimetres, 1e-6, 1e9) / 100);
        if (number_in(scene.mMetaData, "UpAxis") == 2) {
            model.up = model::Up::z;
            model.to_stage = z_up_facing_minus_y;
        }
    }
}

/// In an FBX with Y up, the exporter's change of axes is in each node, and so is Blender's of
/// units.
model::Marker marker_of(const Node& node, Kind kind, const model::Model& model) {
    model::Marker marker{core::to_utf8(node.source->mName.C_Str()), node.transform};
    if (kind == Kind::fbx) {
        constexpr glm::mat3 to_z_up{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
        const float size = core::scale_of(node.transform).z;
        const float unit = size * size * *model.metres_per_unit > 1 ? *model.metres_per_unit : 1;
        marker.placement *= glm::mat4{(model.up == model::Up::y ? to_z_up : glm::mat3{1}) * unit};
    }
    return marker;
}

std::set<std::string_view> unread_features(const aiScene& scene) {
    const auto has_colors = [](const aiMesh* mesh) { return mesh->mColors[0] != nullptr; };
    std::set<std::string_view> features;
    for (const auto& [feature, used] :
         {std::pair{"animations", scene.mNumAnimations > 0},
          {"cameras", scene.mNumCameras > 0},
          {"vertex colours",
           std::ranges::any_of(std::span{scene.mMeshes, scene.mNumMeshes}, has_colors)},
          {"maps other than colour and emission", has_other_maps(scene)}}) {
        if (used) {
            features.insert(feature);
        }
    }
    return features;
}

} // namespace

Result<MeshFile> read_mesh(const vfs::File& file, asset::Loader& loader) {
    const std::optional<Kind> kind = sniff(file.bytes);
    if (!kind) {
        return core::error("unknown-format", {file.name},
                           "this is no glTF, OBJ, FBX, LWO, ASE or md5mesh file");
    }
    DIORAMA_TRY(kind == Kind::lwo ? check_lwo(file) : Result<>{});
    MeshFile read{*kind};
    const auto imported = import_scene(file, *kind, loader, read.companions);
    DIORAMA_TRY(imported);
    const aiScene& scene = **imported;
    const std::vector<Node> nodes = nodes_of(scene, *kind);
    NodesByName by_name;
    std::size_t triangles = 0;
    for (const Node& node : nodes) {
        by_name.try_emplace(node.source->mName.C_Str(), &node);
        for (const unsigned index : std::span{node.source->mMeshes, node.source->mNumMeshes}) {
            triangles += scene.mMeshes[index]->mNumFaces;
        }
    }
    if (triangles > loader.limits().triangles) {
        return core::over_limit(file.name, loader.limits(), &Limits::triangles, triangles);
    }

    model::Model& model = read.model;
    for (const Node& node : nodes) {
        if (model::Object object = object_of(node, scene, *kind, by_name);
            !object.surfaces.empty()) {
            model.objects.push_back(std::move(object));
        }
    }
    for (const aiLight* light : std::span{scene.mLights, scene.mNumLights}) {
        if (const auto node = by_name.find(light->mName.C_Str()); node != by_name.end()) {
            model.lights.push_back(light_of(*light, *node->second, *kind));
        }
    }
    read_materials(scene, *kind, model);
    if (is_gltf(*kind)) {
        apply_emissive_strength(file.bytes, *kind, model);
    }
    set_space(scene, *kind, model);
    for (const Node& node : nodes) {
        model.markers.push_back(marker_of(node, *kind, model));
    }
    read.animations = scene.mNumAnimations;
    read.unread = unread_features(scene);
    return read;
}

} // namespace diorama::importing
