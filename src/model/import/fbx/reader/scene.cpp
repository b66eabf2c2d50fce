// The nodes of an FBX file, with their meshes, skins, lights, cameras and animations.
#include "core/gamma.hpp"
#include "model/import/fbx/reader/convert.hpp"

#include <algorithm>
#include <map>

namespace diorama::importing::fbx {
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

glm::vec4 value_of(const aiVectorKey& key) {
    return {to_glm(key.mValue), 0};
}

glm::vec4 value_of(const aiQuatKey& key) {
    const glm::vec4 turn{key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w};
    return glm::length(turn) > 0 ? glm::normalize(turn) : glm::vec4{0, 0, 0, 1};
}

/// `rate` is in ticks a second.
void add_channel(model::Channel channel, const auto& keys, double rate, model::Clip& clip) {
    for (const auto& key : keys) {
        const auto seconds = static_cast<float>(core::clamp_finite(key.mTime / rate, 0.0, 1e9));
        if (channel.seconds.empty() || seconds > channel.seconds.back()) {
            channel.seconds.push_back(seconds);
            channel.values.emplace_back();
        }
        channel.values.back() = value_of(key);
    }
    if (!keys.empty()) {
        clip.channels.push_back(std::move(channel));
    }
}

std::optional<double> setting(const aiScene& scene, const char* key) {
    std::int32_t whole = 0;
    float single = 0;
    double number = 0;
    if (const aiMetadata* all = scene.mMetaData;
        all && (all->Get(key, whole) || all->Get(key, single) || all->Get(key, number))) {
        return static_cast<double>(whole) + single + number;
    }
    return std::nullopt;
}

/// Games keep masks and weights in vertex colours too, so they count only where nothing else
/// colours a surface.
bool is_painted(const aiMesh& mesh, const model::Material& material) {
    return mesh.mColors[0] != nullptr && !material.base &&
           std::ranges::any_of(std::span{mesh.mColors[0], mesh.mNumVertices},
                               [](const aiColor4D& one) { return one.r + one.g + one.b > 0; });
}

model::Surface surface_of(const aiMesh& mesh, bool with_colors) {
    model::Surface surface{.material = mesh.mMaterialIndex};
    surface.vertices.reserve(mesh.mNumVertices);
    surface.color_sets.resize(with_colors ? 1 : 0);
    const aiVector3D* uvs = mesh.mTextureCoords[0];
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        surface.vertices.push_back({to_glm(mesh.mVertices[i]),
                                    mesh.mNormals ? to_glm(mesh.mNormals[i]) : glm::vec3{0},
                                    uvs ? glm::vec2{uvs[i].x, 1 - uvs[i].y} : glm::vec2{0}});
        if (with_colors) {
            const aiColor4D& shown = mesh.mColors[0][i];
            surface.color_sets[0].emplace_back(core::to_linear({shown.r, shown.g, shown.b}), 1);
        }
    }
    for (const aiFace& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
        if (face.mNumIndices == 3) {
            surface.indices.insert(surface.indices.end(), face.mIndices, face.mIndices + 3);
        }
    }
    return surface;
}

class SceneReader {
public:
    SceneReader(const aiScene& scene, Answer& answer)
        : scene_{scene}, answer_{answer}, model_{answer.model} {}

    void read() {
        add_nodes();
        for (std::size_t node = 0; node < sources_.size(); ++node) {
            if (sources_[node]->mNumMeshes > 0) {
                add_mesh(node);
            }
        }
        const auto add_each = [this](auto** list, unsigned count) {
            std::for_each_n(list, count, [this](const auto* one) { this->add(*one); });
        };
        add_each(scene_.mLights, scene_.mNumLights);
        add_each(scene_.mCameras, scene_.mNumCameras);
        add_each(scene_.mAnimations, scene_.mNumAnimations);
        answer_.animations = scene_.mNumAnimations;
        answer_.unread.insert(answer_.unread.end(), unread_.begin(), unread_.end());
        const double centimetres = setting(scene_, "UnitScaleFactor").value_or(1);
        model_.metres_per_unit =
            static_cast<float>(core::clamp_finite(centimetres, 1e-6, 1e9) / 100);
        model_.up = setting(scene_, "UpAxis") == 2 ? model::Up::z : model::Up::y;
    }

private:
    std::optional<std::size_t> find(const aiString& name) const {
        const auto found = by_name_.find(name.C_Str());
        return found == by_name_.end() ? std::nullopt : std::optional{found->second};
    }

    /// The root only turns the scene to Assimp's own axes.
    void add_nodes() {
        std::vector<std::pair<const aiNode*, std::optional<std::size_t>>> waiting{
            {scene_.mRootNode, {}}};
        while (!waiting.empty()) {
            const auto [source, parent] = waiting.back();
            waiting.pop_back();
            const std::size_t index = model_.nodes.size();
            sources_.push_back(source);
            by_name_.try_emplace(source->mName.C_Str(), index);
            model_.nodes.push_back(
                {.name = source->mName.C_Str(),
                 .matrix = parent ? to_glm(source->mTransformation) : glm::mat4{1},
                 .parent = parent});
            for (unsigned i = source->mNumChildren; i-- > 0;) {
                waiting.emplace_back(source->mChildren[i], index);
            }
        }
    }

    void add_influences(const aiMesh& mesh, std::map<std::size_t, glm::mat4>& inverse_binds,
                        model::Surface& surface) const {
        surface.influences.resize(surface.vertices.size());
        for (const aiBone* bone : std::span{mesh.mBones, mesh.mNumBones}) {
            const std::optional<std::size_t> node = find(bone->mName);
            if (!node) {
                continue;
            }
            inverse_binds.emplace(*node, to_glm(bone->mOffsetMatrix));
            for (const aiVertexWeight& share : std::span{bone->mWeights, bone->mNumWeights}) {
                if (share.mVertexId < surface.influences.size() && share.mWeight > 0) {
                    surface.influences[share.mVertexId].push_back({*node, share.mWeight});
                }
            }
        }
    }

    void add_mesh(std::size_t node) {
        const std::span numbers{sources_[node]->mMeshes, sources_[node]->mNumMeshes};
        const bool is_skinned = std::ranges::any_of(
            numbers, [this](unsigned number) { return scene_.mMeshes[number]->HasBones(); });
        model_.nodes[node].mesh = model_.meshes.size();
        model::Mesh& made = model_.meshes.emplace_back();
        std::map<std::size_t, glm::mat4> inverse_binds;
        for (const unsigned number : numbers) {
            const aiMesh& mesh = *scene_.mMeshes[number];
            const bool with_colors = is_painted(mesh, model_.materials[mesh.mMaterialIndex]);
            model::Surface& surface = made.surfaces.emplace_back(surface_of(mesh, with_colors));
            if (mesh.mColors[0] != nullptr && !with_colors) {
                unread_.emplace("vertex colours under a texture");
            }
            if (mesh.mNumAnimMeshes > 0) {
                unread_.emplace("movement of morph targets");
            }
            if (is_skinned) {
                add_influences(mesh, inverse_binds, surface);
            }
            // A vertex that no bone holds stays with the mesh's own node.
            for (std::vector<model::Influence>& all : surface.influences) {
                if (all.empty()) {
                    all.push_back({node, 1});
                    inverse_binds.emplace(node, glm::mat4{1});
                }
            }
        }
        if (!inverse_binds.empty()) {
            model_.nodes[node].skin = model_.skins.size();
            model::Skin& skin = model_.skins.emplace_back();
            for (const auto& [joint, inverse_bind] : inverse_binds) {
                skin.joints.push_back({joint, inverse_bind});
            }
        }
    }

    void add(const aiLight& source) {
        using enum model::Light::Kind;
        const std::optional<std::size_t> node = find(source.mName);
        const glm::vec3 color{source.mColorDiffuse.r, source.mColorDiffuse.g,
                              source.mColorDiffuse.b};
        const float peak = std::max({color.r, color.g, color.b});
        if (!node) {
            return;
        }
        // FBX measures a cone across it.
        model_.lights.push_back({.name = source.mName.C_Str(),
                                 .kind = source.mType == aiLightSource_SPOT          ? spot
                                         : source.mType == aiLightSource_DIRECTIONAL ? sun
                                         : source.mType == aiLightSource_AMBIENT     ? ambient
                                                                                     : point,
                                 .position = to_glm(source.mPosition),
                                 .direction = to_glm(source.mDirection),
                                 .color = peak > 0 ? color / peak : glm::vec3{1},
                                 .intensity = peak,
                                 .inner_radians = source.mAngleInnerCone / 2,
                                 .outer_radians = source.mAngleOuterCone / 2,
                                 .node = node});
    }

    void add(const aiCamera& source) {
        const std::optional<std::size_t> node = find(source.mName);
        if (!node) {
            return;
        }
        // For FBX, Assimp gives the whole of the angle across.
        const float aspect = source.mAspect > 0 ? source.mAspect : 1;
        model_.cameras.push_back(
            {.name = source.mName.C_Str(),
             .direction = to_glm(source.mLookAt),
             .up = to_glm(source.mUp),
             .fov_radians = 2 * std::atan(std::tan(source.mHorizontalFOV / 2) / aspect),
             .near_clip = source.mClipPlaneNear,
             .far_clip = source.mClipPlaneFar,
             .node = node,
             .aspect = aspect});
    }

    /// Assimp spreads a node's transform over a chain of helpers above it when it has a pre- or a
    /// post-rotation, as joints do, and yet gives the node keys that hold all of it. So the clip
    /// puts the helpers at rest. The keys also have the post-rotation the wrong way round, and the
    /// answer is the turn that mends that.
    aiQuaternion rest_helpers(std::size_t node, model::Clip& clip) const {
        using enum model::Channel::Target;
        const std::string mark = model_.nodes[node].name + "_$AssimpFbx$_";
        std::vector<std::size_t> helpers;
        aiQuaternion mending;
        for (auto above = model_.nodes[node].parent;
             above && model_.nodes[*above].name.starts_with(mark);
             above = model_.nodes[*above].parent) {
            helpers.push_back(*above);
            if (model_.nodes[*above].name.ends_with("PostRotation")) {
                const aiQuaternion turn{aiMatrix3x3{sources_[*above]->mTransformation}};
                mending = turn * turn;
            }
        }
        if (!helpers.empty()) {
            clip.channels.push_back({helpers, translation, false, {0}, {glm::vec4{0}}});
            clip.channels.push_back({helpers, rotation, false, {0}, {glm::vec4{0, 0, 0, 1}}});
            clip.channels.push_back({helpers, scale, false, {0}, {glm::vec4{1}}});
        }
        return mending;
    }

    void add(const aiAnimation& source) {
        using enum model::Channel::Target;
        model::Clip clip{source.mName.C_Str()};
        const double rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 1;
        for (const aiNodeAnim* track : std::span{source.mChannels, source.mNumChannels}) {
            const std::optional<std::size_t> node = find(track->mNodeName);
            if (!node) {
                continue;
            }
            const aiQuaternion mending = rest_helpers(*node, clip);
            std::vector turns(track->mRotationKeys, track->mRotationKeys + track->mNumRotationKeys);
            for (aiQuatKey& key : turns) {
                key.mValue = key.mValue * mending;
            }
            add_channel({{*node}, translation},
                        std::span{track->mPositionKeys, track->mNumPositionKeys}, rate, clip);
            add_channel({{*node}, rotation}, turns, rate, clip);
            add_channel({{*node}, scale}, std::span{track->mScalingKeys, track->mNumScalingKeys},
                        rate, clip);
        }
        if (!clip.channels.empty()) {
            model_.clips.push_back(std::move(clip));
        }
    }

    const aiScene& scene_;
    Answer& answer_;
    model::Model& model_;
    std::vector<const aiNode*> sources_; ///< Of the model's nodes.
    std::map<std::string_view, std::size_t> by_name_;
    std::set<std::string> unread_;
};

} // namespace

void read_scene(const aiScene& scene, Answer& answer) {
    SceneReader{scene, answer}.read();
}

} // namespace diorama::importing::fbx
