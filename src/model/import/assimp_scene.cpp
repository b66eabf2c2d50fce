#include "model/import/read.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "model/import/assimp.hpp"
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

/// The model's nodes, in file order, and Assimp's beside them.
struct Tree {
    std::vector<const aiNode*> sources;
    std::map<std::string_view, std::size_t> by_name;

    std::optional<std::size_t> find(const aiString& name) const {
        const auto found = by_name.find(name.C_Str());
        return found == by_name.end() ? std::nullopt : std::optional{found->second};
    }
};

/// The root that Assimp adds to some formats only turns them to its own axes.
Tree read_nodes(const aiScene& scene, Kind kind, model::Model& model) {
    const bool own_root = is_gltf(kind) || kind == Kind::lwo;
    Tree tree;
    std::vector<std::pair<const aiNode*, std::optional<std::size_t>>> waiting{
        {scene.mRootNode, {}}};
    while (!waiting.empty()) {
        const auto [source, parent] = waiting.back();
        waiting.pop_back();
        const std::size_t index = model.nodes.size();
        tree.sources.push_back(source);
        tree.by_name.try_emplace(source->mName.C_Str(), index);
        model.nodes.push_back(
            {.name = core::to_utf8(source->mName.C_Str()),
             .matrix = parent || own_root ? to_glm(source->mTransformation) : glm::mat4{1},
             .parent = parent});
        for (unsigned i = source->mNumChildren; i-- > 0;) {
            waiting.emplace_back(source->mChildren[i], index);
        }
    }
    return tree;
}

/// A bone that has no node holds its vertices to `own_node`.
void read_influences(const aiMesh& mesh, const Tree& tree, std::size_t own_node,
                     std::map<std::size_t, glm::mat4>& inverse_binds, model::Surface& surface) {
    surface.influences.resize(surface.vertices.size());
    for (const aiBone* bone : std::span{mesh.mBones, mesh.mNumBones}) {
        const std::optional<std::size_t> node = tree.find(bone->mName);
        inverse_binds.emplace(node.value_or(own_node),
                              node ? to_glm(bone->mOffsetMatrix) : glm::mat4{1});
        for (const aiVertexWeight& share : std::span{bone->mWeights, bone->mNumWeights}) {
            if (share.mVertexId < surface.influences.size()) {
                surface.influences[share.mVertexId].push_back(
                    {node.value_or(own_node), share.mWeight});
            }
        }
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

void read_mesh_of(std::size_t index, const aiScene& scene, Kind kind, const Tree& tree,
                  model::Model& model) {
    const aiNode& source = *tree.sources[index];
    model::Node& node = model.nodes[index];
    node.mesh = model.meshes.size();
    model::Mesh& made = model.meshes.emplace_back(model::Mesh{node.name});
    std::map<std::size_t, glm::mat4> inverse_binds;
    for (const unsigned number : std::span{source.mMeshes, source.mNumMeshes}) {
        const aiMesh& mesh = *scene.mMeshes[number];
        made.surfaces.push_back(surface_of(mesh));
        // Assimp has already put an md5mesh's vertices where its joints hold them.
        if (mesh.mNumBones > 0 && kind != Kind::md5mesh) {
            read_influences(mesh, tree, index, inverse_binds, made.surfaces.back());
        }
    }
    if (!inverse_binds.empty()) {
        node.skin = model.skins.size();
        model::Skin& skin = model.skins.emplace_back();
        for (const auto& [joint, inverse_bind] : inverse_binds) {
            skin.joints.push_back({joint, inverse_bind});
        }
    }
}

model::Light light_of(const aiLight& source, const Tree& tree, std::size_t node, Kind kind) {
    using LightKind = model::Light::Kind;
    const glm::vec3 color{source.mColorDiffuse.r, source.mColorDiffuse.g, source.mColorDiffuse.b};
    const float peak = core::clamp_finite(std::max({color.r, color.g, color.b}), 0.0F, 1e12F);
    // glTF measures a cone from its axis, and the others across it.
    const float to_half = is_gltf(kind) ? 1 : 0.5F;
    const double range = number_in(tree.sources[node]->mMetaData, "PBR_LightRange").value_or(0);
    return {.name = core::to_utf8(source.mName.C_Str()),
            .kind = source.mType == aiLightSource_SPOT          ? LightKind::spot
                    : source.mType == aiLightSource_DIRECTIONAL ? LightKind::sun
                    : source.mType == aiLightSource_AMBIENT     ? LightKind::ambient
                                                                : LightKind::point,
            .position = to_glm(source.mPosition),
            .direction = to_glm(source.mDirection),
            .color = peak > 0 ? color / peak : glm::vec3{1},
            .intensity = peak,
            .range = static_cast<float>(core::clamp_finite(range, 0.0, 1e12)),
            .inner_radians = source.mAngleInnerCone * to_half,
            .outer_radians = source.mAngleOuterCone * to_half,
            .node = node};
}

model::Camera camera_of(const aiCamera& source, std::size_t node, Kind kind) {
    // Assimp gives the angle across: the whole of it for glTF, and for the others one half.
    const float across = source.mHorizontalFOV * (is_gltf(kind) ? 1.0F : 2.0F);
    const float aspect = source.mAspect > 0 ? source.mAspect : 1;
    return {.name = core::to_utf8(source.mName.C_Str()),
            .direction = to_glm(source.mLookAt),
            .up = to_glm(source.mUp),
            .fov_radians = 2 * std::atan(std::tan(across / 2) / aspect),
            .near_clip = source.mClipPlaneNear,
            .far_clip = source.mClipPlaneFar,
            .node = node};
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
        model.nodes_carry_axes = true;
        const double centimetres = number_in(scene.mMetaData, "UnitScaleFactor").value_or(1);
        model.metres_per_unit =
            static_cast<float>(core::clamp_finite(centimetres, 1e-6, 1e9) / 100);
        if (number_in(scene.mMetaData, "UpAxis") == 2) {
            model.up = model::Up::z;
            model.to_stage = z_up_facing_minus_y;
        }
    }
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

Result<MeshFile> read_with_assimp(const vfs::File& file, Kind kind, asset::Loader& loader) {
    MeshFile read{kind};
    const auto imported = import_scene(file, kind, loader, read.companions);
    DIORAMA_TRY(imported);
    const aiScene& scene = **imported;
    model::Model& model = read.model;
    const Tree tree = read_nodes(scene, kind, model);
    std::size_t triangles = 0;
    for (const aiNode* node : tree.sources) {
        for (const unsigned index : std::span{node->mMeshes, node->mNumMeshes}) {
            triangles += scene.mMeshes[index]->mNumFaces;
        }
    }
    if (triangles > loader.limits().triangles) {
        return core::over_limit(file.name, loader.limits(), &Limits::triangles, triangles);
    }

    for (std::size_t node = 0; node < tree.sources.size(); ++node) {
        if (tree.sources[node]->mNumMeshes > 0) {
            read_mesh_of(node, scene, kind, tree, model);
        }
    }
    for (const aiLight* light : std::span{scene.mLights, scene.mNumLights}) {
        if (const std::optional<std::size_t> node = tree.find(light->mName)) {
            model.lights.push_back(light_of(*light, tree, *node, kind));
        }
    }
    for (const aiCamera* camera : std::span{scene.mCameras, scene.mNumCameras}) {
        if (const std::optional<std::size_t> node = tree.find(camera->mName)) {
            model.cameras.push_back(camera_of(*camera, *node, kind));
        }
    }
    read_materials(scene, kind, model);
    if (is_gltf(kind)) {
        apply_emissive_strength(file.bytes, kind, model);
    }
    set_space(scene, kind, model);
    read.animations = scene.mNumAnimations;
    read.unread = unread_features(scene);
    return read;
}

} // namespace diorama::importing
