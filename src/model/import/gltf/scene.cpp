// A glTF's nodes, and the meshes, skins, lights and cameras on them.
#include "model/import/gltf/parts.hpp"

#include <algorithm>

namespace diorama::importing::gltf {
namespace {

/// What a node, or a primitive where it is placed, counts against the limit on a file's size.
constexpr std::size_t bytes_a_placement = 512;

glm::vec4 unit_rotation(glm::vec4 rotation) {
    const float length = glm::length(rotation);
    return length > 0 && std::isfinite(length) ? rotation / length : glm::vec4{0, 0, 0, 1};
}

model::Node node_of(const tinygltf::Node& from, int index) {
    // Projects select a nameless node's triangles by this name.
    model::Node node{.name = from.name.empty() ? fmt::format("nodes[{}]", index) : from.name,
                     .pose = {vector_or(from.translation, glm::vec3{0}),
                              unit_rotation(vector_or(from.rotation, glm::vec4{0, 0, 0, 1})),
                              vector_or(from.scale, glm::vec3{1})},
                     .socket = member(from.extras, "attachment").Get<bool>(),
                     .extras = extras_of(from.extras)};
    if (from.matrix.size() == 16) {
        glm::mat4& matrix = node.matrix.emplace();
        for (int i = 0; i < 16; ++i) {
            matrix[i / 4][i % 4] = finite(from.matrix[i]);
        }
    }
    return node;
}

class SceneReader {
public:
    explicit SceneReader(Source& source)
        : source_{source}, json_{source.json}, model_{source.model()}, numbers_(json_.nodes.size()),
          parents_(json_.nodes.size(), -1) {}

    NodeNumbers read(std::string_view further_scene) {
        find_parents();
        for (const int root : roots()) {
            add_tree(root);
        }
        for (const tinygltf::Scene& scene : json_.scenes) {
            if (!further_scene.empty() && scene.name == further_scene) {
                std::ranges::for_each(scene.nodes, [this](int root) { add_tree(root); });
            }
        }
        const std::vector<int> shown = order_;
        // The limits are met before anything is read.
        std::ranges::for_each(shown, [this](int index) { count(json_.nodes[index]); });
        for (std::size_t i = 0; i < shown.size() && !source_.failed(); ++i) {
            const tinygltf::Node& node = json_.nodes[shown[i]];
            add_mesh(node, i);
            add_light(node, i);
            add_camera(node, i);
        }
        return std::move(numbers_);
    }

private:
    /// The file's mesh, its skin, and the weights of its morph targets.
    using MeshKey = std::tuple<int, int, std::vector<double>>;

    void find_parents() {
        for (int index = 0; index < std::ssize(json_.nodes); ++index) {
            for (const int child : json_.nodes[index].children) {
                if (source_.find(json_.nodes, child, "node") &&
                    std::exchange(parents_[child], index) != -1) {
                    source_.fail(fmt::format("node {} is a child twice", child));
                }
            }
        }
    }

    std::vector<int> roots() {
        if (json_.scenes.size() > 1) {
            source_.leave_out("further scenes");
        }
        if (!json_.scenes.empty()) {
            const auto* scene =
                source_.find(json_.scenes, std::max(json_.defaultScene, 0), "scene");
            return scene ? scene->nodes : std::vector<int>{};
        }
        std::vector<int> all;
        for (int index = 0; index < std::ssize(parents_); ++index) {
            if (parents_[index] == -1) {
                all.push_back(index);
            }
        }
        return all;
    }

    /// Adds the whole tree that a node is in, unless it is there.
    void add_tree(int member) {
        if (source_.failed() || !source_.find(json_.nodes, member, "node") || numbers_[member]) {
            return;
        }
        int root = member;
        for (std::size_t steps = 0; parents_[root] != -1; root = parents_[root]) {
            if (++steps > parents_.size()) {
                source_.fail(fmt::format("node {} is its own ancestor", root));
                return;
            }
        }
        for (std::vector waiting{root}; !waiting.empty();) {
            const int index = waiting.back();
            const tinygltf::Node& node = json_.nodes[index];
            waiting.pop_back();
            waiting.insert(waiting.end(), node.children.rbegin(), node.children.rend());
            numbers_[index] = model_.nodes.size();
            order_.push_back(index);
            model_.nodes.push_back(node_of(node, index));
            model_.nodes.back().parent = index == root ? std::nullopt : numbers_[parents_[index]];
        }
    }

    /// EXT_mesh_gpu_instancing: the translations, rotations and scales, of which any may be absent.
    std::array<Accessor, 3> copies_of(const tinygltf::Node& node) {
        const Value& attributes =
            member(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        const auto open = [&](const char* name, int width) {
            return attributes.Has(name)
                       ? Accessor{source_, index_in(attributes.Get(name)), width, width}
                       : Accessor{};
        };
        return {open("TRANSLATION", 3), open("ROTATION", 4), open("SCALE", 3)};
    }

    static std::size_t size_of(const std::array<Accessor, 3>& copies) {
        return std::max({copies[0].size(), copies[1].size(), copies[2].size()});
    }

    void count(const tinygltf::Node& node) {
        const tinygltf::Mesh* mesh =
            node.mesh == -1 ? nullptr : source_.find(json_.meshes, node.mesh, "mesh");
        const std::size_t copies = std::max<std::size_t>(size_of(copies_of(node)), 1);
        if (mesh == nullptr ||
            !source_.spend(copies, (mesh->primitives.size() + 1) * bytes_a_placement)) {
            return;
        }
        for (const tinygltf::Primitive& primitive : mesh->primitives) {
            triangles_ += copies * claimed_triangles(source_, primitive);
        }
        if (triangles_ > source_.limits().triangles) {
            source_.exceed(&Limits::triangles, triangles_);
        }
    }

    /// Answers with its index in the model. It notes the node of each of its joints in `joints_`.
    std::optional<std::size_t> add_skin(int index) {
        if (const auto known = skins_.find(index); known != skins_.end()) {
            return known->second;
        }
        const tinygltf::Skin* from = source_.find(json_.skins, index, "skin");
        if (from == nullptr || from->joints.empty()) {
            return std::nullopt;
        }
        const bool has_binds = from->inverseBindMatrices != -1;
        const Accessor binds =
            has_binds ? Accessor{source_, from->inverseBindMatrices, 16, 16} : Accessor{};
        if (has_binds && binds.size() < from->joints.size()) {
            source_.fail(fmt::format("skin {} has fewer inverse bind matrices than joints", index));
        }
        model::Skin skin;
        std::vector<std::size_t>& nodes = joints_[index];
        std::set<int> seen;
        for (const int joint : from->joints) {
            add_tree(joint);
            if (source_.failed()) {
                return std::nullopt;
            }
            if (seen.insert(joint).second) {
                skin.joints.push_back(
                    {*numbers_[joint], has_binds ? binds.matrix(nodes.size()) : glm::mat4{1}});
            }
            nodes.push_back(*numbers_[joint]);
        }
        model_.skins.push_back(std::move(skin));
        return skins_[index] = model_.skins.size() - 1;
    }

    std::size_t material_of(const tinygltf::Primitive& primitive) {
        if (primitive.material != -1) {
            return source_.find(json_.materials, primitive.material, "material")
                       ? primitive.material
                       : 0;
        }
        model_.materials.resize(json_.materials.size() + 1);
        return json_.materials.size();
    }

    /// None for a mesh with no triangles.
    std::optional<std::size_t> mesh_for(const MeshKey& key) {
        const auto [place, is_new] = meshes_.try_emplace(key);
        if (!is_new) {
            return place->second;
        }
        const auto& [index, skin, weights] = key;
        const tinygltf::Mesh& from = json_.meshes[index];
        model::Mesh mesh{from.name};
        for (const tinygltf::Primitive& primitive : from.primitives) {
            model::Surface surface = read_primitive(
                source_, primitive, weights.empty() ? from.weights : weights, joints_[skin]);
            if (!surface.indices.empty()) {
                surface.material = material_of(primitive);
                mesh.surfaces.push_back(std::move(surface));
            }
        }
        if (!mesh.surfaces.empty()) {
            place->second = model_.meshes.size();
            model_.meshes.push_back(std::move(mesh));
        }
        return place->second;
    }

    void add_mesh(const tinygltf::Node& from, std::size_t node) {
        if (from.mesh == -1) {
            return;
        }
        const bool has_joints = std::ranges::any_of(
            json_.meshes[from.mesh].primitives,
            [](const tinygltf::Primitive& one) { return one.attributes.contains("JOINTS_0"); });
        const auto skin = has_joints && from.skin != -1 ? add_skin(from.skin) : std::nullopt;
        if (skin) {
            source_.spend(joints_[from.skin].size(), sizeof(glm::mat4));
        }
        const auto mesh = mesh_for({from.mesh, skin ? from.skin : -1, from.weights});
        const std::array<Accessor, 3> copies = copies_of(from);
        if (size_of(copies) == 0 || skin) {
            model_.nodes[node].mesh = mesh;
            model_.nodes[node].skin = mesh ? skin : std::nullopt;
            return;
        }
        for (std::size_t i = 0; i < size_of(copies); ++i) {
            const auto part = [&](const Accessor& all, glm::vec4 fallback) {
                const glm::vec4 value = i < all.size() ? all.vector(i) : fallback;
                return glm::vec4{finite(value.x), finite(value.y), finite(value.z), value.w};
            };
            model_.nodes.push_back({.name = model_.nodes[node].name,
                                    .pose = {part(copies[0], glm::vec4{0}),
                                             unit_rotation(part(copies[1], {0, 0, 0, 1})),
                                             part(copies[2], glm::vec4{1})},
                                    .parent = node,
                                    .mesh = mesh});
        }
    }

    void add_light(const tinygltf::Node& from, std::size_t node) {
        using enum model::Light::Kind;
        const Value& use = extension(from.extensions, "KHR_lights_punctual");
        const tinygltf::Light* light =
            use.Has("light") ? source_.find(json_.lights, index_in(use.Get("light")), "light")
                             : nullptr;
        if (light == nullptr) {
            return;
        }
        const glm::vec3 color = vector_or(light->color, glm::vec3{1});
        const float peak = std::max({color.r, color.g, color.b, 0.0F});
        source_.lights_made_of[index_in(use.Get("light"))].push_back(model_.lights.size());
        const bool is_spot = light->type == "spot";
        model_.lights.push_back({.name = model_.nodes[node].name,
                                 .kind = is_spot                        ? spot
                                         : light->type == "directional" ? sun
                                                                        : point,
                                 .color = peak > 0 ? color / peak : glm::vec3{1},
                                 .intensity = finite(light->intensity) * peak,
                                 .range = finite(light->range),
                                 .inner_radians = is_spot ? finite(light->spot.innerConeAngle) : 0,
                                 .outer_radians = is_spot ? finite(light->spot.outerConeAngle) : 0,
                                 .node = node});
    }

    void add_camera(const tinygltf::Node& from, std::size_t node) {
        const tinygltf::Camera* camera =
            from.camera == -1 ? nullptr : source_.find(json_.cameras, from.camera, "camera");
        if (camera == nullptr) {
            return;
        }
        if (camera->type != "perspective") {
            source_.leave_out("orthographic cameras");
            return;
        }
        const tinygltf::PerspectiveCamera& lens = camera->perspective;
        const bool takes_own_name = from.name.empty() && !camera->name.empty();
        model_.cameras.push_back({.name = takes_own_name ? camera->name : model_.nodes[node].name,
                                  .fov_radians = finite(lens.yfov),
                                  .near_clip = finite(lens.znear),
                                  .far_clip = finite(lens.zfar),
                                  .node = node,
                                  .aspect = finite(lens.aspectRatio)});
    }

    Source& source_;
    const tinygltf::Model& json_;
    model::Model& model_;
    NodeNumbers numbers_;
    std::vector<int> parents_; ///< These are by the file's numbers, with -1 for none.
    std::vector<int> order_;   ///< The nodes that have been added.
    std::map<int, std::size_t> skins_;
    std::map<int, std::vector<std::size_t>> joints_; ///< By skin.
    std::map<MeshKey, std::optional<std::size_t>> meshes_;
    std::size_t triangles_ = 0;
};

} // namespace

NodeNumbers read_scene(Source& source, std::string_view further_scene) {
    return SceneReader{source}.read(further_scene);
}

} // namespace diorama::importing::gltf
