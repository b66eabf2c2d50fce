#include "model/gltf/write.hpp"

#include "core/text.hpp"
#include "model/gltf/output.hpp"
#include "model/gltf_paths.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <set>
#include <sstream>

namespace diorama::gltf {
namespace {

using model::Model;
using namespace model::gltf_paths;

/// A joint's place in its skin, by its node.
using JointNumbers = std::map<std::size_t, std::uint16_t>;

/// A tinygltf whose nodes have this field strikes the light's extension from one that leaves it
/// out.
void set_light([[maybe_unused]] auto& node, [[maybe_unused]] int light) {
    if constexpr (requires { node.light; }) {
        node.light = light;
    }
}

/// tinygltf gives every channel a node, which one with a pointer must lack. Spaces take its place,
/// so that no length changes.
void strike_missing_nodes(std::span<std::uint8_t> json) {
    for (const std::string_view field : {R"("node":-1,)", R"("node": -1,)"}) {
        for (std::size_t at = 0;
             (at = core::as_text(json).find(field, at)) != std::string_view::npos;) {
            std::ranges::fill(json.subspan(at, field.size()), ' ');
        }
    }
}

class Builder {
public:
    explicit Builder(const Model& model) : model_{model} {
        gltf_.asset.version = "2.0";
        gltf_.asset.generator = "Diorama";
    }

    tinygltf::Model build() {
        const auto add_each = [this](const auto& list) {
            std::ranges::for_each(list, [this](const auto& one) { this->add(one); });
        };
        add_materials(model_, output_);
        if (!model_.meshes.empty()) {
            add_each(model_.skins);
        }
        add_meshes();
        add_nodes();
        add_each(model_.lights);
        add_each(model_.cameras);
        add_each(model_.clips);
        gltf_.buffers.resize(gltf_.bufferViews.empty() ? 0 : 1);
        return std::move(gltf_);
    }

private:
    void add(const model::Skin& source) {
        tinygltf::Skin skin;
        std::vector<glm::mat4> inverse_binds;
        for (const auto& [node, inverse_bind] : source.joints) {
            skin.joints.push_back(static_cast<int>(node));
            inverse_binds.push_back(inverse_bind);
        }
        skin.inverseBindMatrices = output_.accessor_of(inverse_binds, 0);
        gltf_.skins.push_back(std::move(skin));
    }

    void add_influences(const model::Surface& source, const JointNumbers& joint_of,
                        tinygltf::Primitive& primitive) {
        std::size_t most = 0;
        for (const auto& influences : source.influences) {
            most = std::max(most, influences.size());
        }
        for (std::size_t set = 0; set * 4 < most; ++set) {
            std::vector<std::array<std::uint16_t, 4>> joints(source.influences.size());
            std::vector<std::array<float, 4>> weights(joints.size());
            for (std::size_t i = 0; i < joints.size(); ++i) {
                const auto& all = source.influences[i];
                double sum = 0;
                std::ranges::for_each(all,
                                      [&sum](const model::Influence& one) { sum += one.weight; });
                for (std::size_t k = set * 4; k < std::min(all.size(), set * 4 + 4); ++k) {
                    joints[i][k % 4] = joint_of.at(all[k].node);
                    weights[i][k % 4] = static_cast<float>(all[k].weight / sum);
                }
            }
            const std::string number = std::to_string(set);
            primitive.attributes["JOINTS_" + number] = output_.accessor_of(
                joints, TINYGLTF_TARGET_ARRAY_BUFFER, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
            primitive.attributes["WEIGHTS_" + number] =
                output_.accessor_of(weights, TINYGLTF_TARGET_ARRAY_BUFFER);
        }
    }

    template <class T>
    int vertex_accessor(const model::Surface& surface, T model::Vertex::* field) {
        std::vector<T> values(surface.vertices.size());
        std::ranges::transform(surface.vertices, values.begin(), field);
        return output_.accessor_of(values, TINYGLTF_TARGET_ARRAY_BUFFER);
    }

    tinygltf::Primitive primitive_of(const model::Surface& source, bool is_drawn) {
        constexpr int vertices = TINYGLTF_TARGET_ARRAY_BUFFER;
        tinygltf::Primitive primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = static_cast<int>(source.material);
        primitive.indices =
            output_.accessor_of(source.indices, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER,
                                TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
        primitive.attributes["POSITION"] = vertex_accessor(source, &model::Vertex::position);
        core::Bounds bounds;
        for (const model::Vertex& vertex : source.vertices) {
            bounds.add(vertex.position);
        }
        gltf_.accessors.back().minValues = numbers_of(bounds.low);
        gltf_.accessors.back().maxValues = numbers_of(bounds.high);
        const auto has_normal = [](const model::Vertex& one) { return one.normal != glm::vec3{0}; };
        if (is_drawn && std::ranges::all_of(source.vertices, has_normal)) {
            primitive.attributes["NORMAL"] = vertex_accessor(source, &model::Vertex::normal);
        }
        if (!source.tangents.empty()) {
            primitive.attributes["TANGENT"] = output_.accessor_of(source.tangents, vertices);
        }
        if (is_drawn) {
            primitive.attributes["TEXCOORD_0"] = vertex_accessor(source, &model::Vertex::uv);
        }
        for (std::size_t i = 0; i < source.more_uv_sets.size(); ++i) {
            primitive.attributes["TEXCOORD_" + std::to_string(i + 1)] =
                output_.accessor_of(source.more_uv_sets[i], vertices);
        }
        for (std::size_t i = 0; i < source.color_sets.size(); ++i) {
            primitive.attributes["COLOR_" + std::to_string(i)] =
                output_.accessor_of(source.color_sets[i], vertices);
        }
        return primitive;
    }

    void add_meshes() {
        std::vector<JointNumbers> by_skin(model_.skins.size());
        for (std::size_t skin = 0; skin < by_skin.size(); ++skin) {
            for (const model::Skin::Joint& joint : model_.skins[skin].joints) {
                by_skin[skin].emplace(joint.node, by_skin[skin].size());
            }
        }
        std::vector<const JointNumbers*> by_mesh(model_.meshes.size());
        for (const model::Node& node : model_.nodes) {
            if (node.mesh && node.skin) {
                by_mesh[*node.mesh] = &by_skin[*node.skin];
            }
        }
        for (std::size_t i = 0; i < model_.meshes.size(); ++i) {
            const model::Mesh& mesh = model_.meshes[i];
            tinygltf::Mesh made;
            made.name = mesh.name;
            for (const model::Surface& surface : mesh.surfaces) {
                made.primitives.push_back(primitive_of(surface, !mesh.is_collision));
                if (by_mesh[i] != nullptr) {
                    add_influences(surface, *by_mesh[i], made.primitives.back());
                }
            }
            gltf_.meshes.push_back(std::move(made));
        }
    }

    /// A scene under a node that turns it upright and into metres. The answer is that node.
    int add_scene(const std::string& name) {
        tinygltf::Node root;
        root.name = name;
        const glm::quat turn =
            glm::quat{0.5F, -0.5F, -0.5F, -0.5F} * glm::quat_cast(model_.to_stage);
        root.rotation = {turn.x, turn.y, turn.z, turn.w};
        root.scale = numbers_of(glm::vec3{model_.metres_per_unit.value_or(1)});
        tinygltf::Scene& scene = gltf_.scenes.emplace_back();
        scene.name = name;
        scene.nodes = {append(gltf_.nodes, root)};
        return scene.nodes[0];
    }

    int scene_root(const std::string& name) {
        const auto further = std::span{gltf_.scenes}.subspan(1);
        const auto found = std::ranges::find(further, name, &tinygltf::Scene::name);
        return found == further.end() ? add_scene(name) : found->nodes[0];
    }

    void add_nodes() {
        gltf_.nodes.resize(model_.nodes.size());
        gltf_.defaultScene = 0;
        root_ = add_scene(model_.name);
        // Many importers know a joint by its name alone.
        std::set<std::string> names{model_.name};
        for (int i = 0; i < std::ssize(model_.nodes); ++i) {
            const model::Node& source = model_.nodes[i];
            tinygltf::Node& node = gltf_.nodes[i];
            node.name = source.name;
            while (!names.insert(node.name).second) {
                node.name += '.' + std::to_string(i);
            }
            node.mesh = source.mesh ? static_cast<int>(*source.mesh) : -1;
            node.extras =
                value_of(source.extras, source.socket ? Value::Object{{"attachment", Value{true}}}
                                                      : Value::Object{});
            // Its joints alone place a skinned mesh.
            if (source.skin) {
                node.skin = static_cast<int>(*source.skin);
                gltf_.scenes[0].nodes.push_back(i);
                continue;
            }
            if (source.matrix) {
                node.matrix.assign(&(*source.matrix)[0].x, &(*source.matrix)[0].x + 16);
            } else {
                node.translation = numbers_of(source.pose.translation);
                node.rotation = numbers_of(source.pose.rotation);
                node.scale = numbers_of(source.pose.scale);
            }
            const std::size_t parent =
                source.scene.empty() ? source.parent.value_or(root_) : scene_root(source.scene);
            gltf_.nodes[parent].children.push_back(i);
        }
    }

    /// glTF's lights and cameras look down -Z from the origin of a node, so each gets one of its
    /// own.
    tinygltf::Node& add_holder(const auto& held, glm::vec3 up) {
        const glm::vec3 back = core::unit_or(-held.direction, {0, 0, 1});
        const glm::vec3 spare = core::unit_or(glm::cross({0, 0, 1}, back), {1, 0, 0});
        const glm::vec3 right = core::unit_or(glm::cross(up, back), spare);
        const glm::quat turn = glm::quat_cast(glm::mat3{right, glm::cross(back, right), back});
        tinygltf::Node node;
        node.name = held.name;
        node.translation = numbers_of(held.position);
        node.rotation = {turn.x, turn.y, turn.z, turn.w};
        const int index = append(gltf_.nodes, node);
        gltf_.nodes[held.node.value_or(root_)].children.push_back(index);
        return gltf_.nodes[index];
    }

    void add(const model::Light& source) {
        using enum model::Light::Kind;
        if (source.kind == ambient) {
            return; // glTF has none. No model that has one animates its lights.
        }
        tinygltf::Light light;
        light.name = source.name;
        light.type = source.kind == sun ? "directional" : source.kind == spot ? "spot" : "point";
        light.color = numbers_of(source.color);
        light.intensity = source.intensity;
        light.range = source.range;
        light.spot.innerConeAngle = source.inner_radians;
        light.spot.outerConeAngle = source.outer_radians;
        tinygltf::Node& holder = add_holder(source, {0, 1, 0});
        const int index = append(gltf_.lights, light);
        output_.extend(holder.extensions, "KHR_lights_punctual", {{"light", Value{index}}});
        set_light(holder, index);
    }

    void add(const model::Camera& source) {
        tinygltf::Camera camera;
        camera.name = source.name;
        camera.type = "perspective";
        camera.perspective.aspectRatio = source.aspect;
        camera.perspective.yfov = source.fov_radians;
        camera.perspective.znear = source.near_clip;
        camera.perspective.zfar = source.far_clip;
        add_holder(source, source.up).camera = append(gltf_.cameras, camera);
    }

    int add_values(const std::vector<glm::vec4>& values, int width) {
        const auto narrowed = [&]<class T>(T /*kind*/) {
            return output_.accessor_of(std::vector<T>{values.begin(), values.end()}, 0);
        };
        std::vector<float> numbers(values.size());
        std::ranges::transform(values, numbers.begin(), [](glm::vec4 value) { return value.x; });
        return width == 1   ? output_.accessor_of(numbers, 0)
               : width == 2 ? narrowed(glm::vec2{})
               : width == 3 ? narrowed(glm::vec3{})
                            : narrowed(glm::vec4{});
    }

    void add_channel(const model::Channel& source, tinygltf::Animation& animation) {
        const Path& path = path_of(source.target);
        tinygltf::AnimationSampler sampler;
        sampler.interpolation = !source.slopes.empty() ? "CUBICSPLINE"
                                : source.stepped       ? "STEP"
                                                       : "LINEAR";
        std::vector<glm::vec4> values = source.values;
        if (!source.slopes.empty()) {
            values.clear();
            for (std::size_t key = 0; key < source.values.size(); ++key) {
                values.insert(values.end(), {source.slopes[2 * key], source.values[key],
                                             source.slopes[2 * key + 1]});
            }
        }
        const auto [times, is_new] = times_.try_emplace(source.seconds, 0);
        if (is_new) {
            times->second = output_.accessor_of(source.seconds, 0);
            gltf_.accessors.back().minValues = {source.seconds.front()};
            gltf_.accessors.back().maxValues = {source.seconds.back()};
        }
        sampler.input = times->second;
        sampler.output = add_values(values, path.width);
        tinygltf::AnimationChannel channel;
        channel.sampler = append(animation.samplers, sampler);
        channel.target_path = path.list.empty() ? path.property : "pointer";
        for (const std::size_t owner : source.nodes) {
            channel.target_node = path.list.empty() ? static_cast<int>(owner) : -1;
            if (!path.list.empty()) {
                const std::string pointer =
                    std::string{path.list}.append(std::to_string(owner)).append(path.property);
                output_.extend(channel.target_extensions, pointer_extension,
                               {{"pointer", Value{pointer}}});
            }
            if (path.property.find(transform_extension) != std::string_view::npos) {
                Value::Object whole{{"rotation", Value{0.0}}};
                auto& extensions =
                    gltf_.materials[owner].pbrMetallicRoughness.baseColorTexture.extensions;
                if (!extensions.contains(transform_extension)) {
                    output_.extend(extensions, transform_extension, std::move(whole));
                }
            }
            animation.channels.push_back(channel);
        }
    }

    void add(const model::Clip& clip) {
        tinygltf::Animation animation;
        animation.name = core::trim(clip.name);
        for (const model::Channel& channel : clip.channels) {
            add_channel(channel, animation);
        }
        for (const model::Channel& channel : clip.properties) {
            if (channel.target != model::Channel::Target::visibility) {
                add_channel(channel, animation);
            }
        }
        const double speed = std::isfinite(clip.move_speed)
                                 ? clip.move_speed * model_.metres_per_unit.value_or(1)
                                 : 0;
        Value::Object extras{{"loops", Value{clip.loops}}, {"move_speed", Value{speed}}};
        Value::Array events;
        for (const model::ClipEvent& cue : clip.events) {
            events.emplace_back(
                Value::Object{{"name", Value{cue.name}},
                              {"time", Value{core::to_milliseconds(cue.time) / 1000}}});
        }
        if (!events.empty()) {
            extras["events"] = Value{events};
        }
        animation.extras = Value{extras};
        gltf_.animations.push_back(std::move(animation));
    }

    const Model& model_;
    Output output_;
    tinygltf::Model& gltf_ = output_.file;
    int root_ = 0;
    std::map<std::vector<float>, int> times_;
};

} // namespace

core::Bytes encode_gltf(const Model& model, bool binary) {
    tinygltf::Model gltf = Builder{model}.build();
    std::ostringstream stream;
    tinygltf::TinyGLTF{}.WriteGltfSceneToStream(&gltf, stream, !binary, binary);
    core::Bytes bytes{stream.view().begin(), stream.view().end()};
    constexpr std::size_t json_size_offset = 12;
    strike_missing_nodes(binary ? std::span{bytes}.subspan(
                                      json_size_offset + 8,
                                      core::ByteReader{std::span{bytes}.subspan(json_size_offset)}
                                          .read<std::uint32_t>())
                                : bytes);
    return bytes;
}

} // namespace diorama::gltf
