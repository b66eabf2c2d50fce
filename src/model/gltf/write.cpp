#include "model/gltf/write.hpp"

#include "core/text.hpp"
#include "image/image.hpp"

#include <glm/gtc/matrix_inverse.hpp>
#include <tiny_gltf.h>

#include <algorithm>
#include <set>
#include <sstream>

namespace diorama::gltf {
namespace {

using model::Scene;
using tinygltf::Value;

template <int N>
std::vector<double> numbers_of(const glm::vec<N, float>& vector) {
    return {&vector.x, &vector.x + N};
}

template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

class Builder {
public:
    explicit Builder(const Scene& scene) : scene_{scene}, joint_of_(scene.nodes.size()) {
        gltf_.asset.version = "2.0";
        gltf_.asset.generator = "Diorama";
        gltf_.buffers.resize(1);
    }

    tinygltf::Model build() {
        for (const Scene::Texture& texture : scene_.textures) {
            tinygltf::Image& image = gltf_.images.emplace_back();
            image.name = texture.name;
            image.mimeType = "image/png";
            image.bufferView = view_of(image::encode_png(texture.image), 0);
        }
        std::ranges::for_each(scene_.materials, [this](const auto& paint) { add(paint); });
        add_skin();
        std::ranges::for_each(scene_.meshes, [this](const auto& mesh) { add(mesh); });
        add_nodes();
        std::ranges::for_each(scene_.clips, [this](const auto& clip) { add(clip); });
        gltf_.buffers.resize(gltf_.bufferViews.empty() ? 0 : 1);
        return std::move(gltf_);
    }

private:
    int view_of(core::ByteView bytes, int target) {
        std::vector<unsigned char>& data = gltf_.buffers[0].data;
        data.resize((data.size() + 3) / 4 * 4);
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = bytes.size();
        view.target = target;
        data.insert(data.end(), bytes.begin(), bytes.end());
        return append(gltf_.bufferViews, view);
    }

    template <class T>
    int accessor_of(const std::vector<T>& values, int target,
                    int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
        const std::size_t width = sizeof(T) / tinygltf::GetComponentSizeInBytes(component);
        tinygltf::Accessor accessor;
        accessor.bufferView = view_of(
            {reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T)},
            target);
        accessor.componentType = component;
        accessor.count = values.size();
        accessor.type = width == 1    ? TINYGLTF_TYPE_SCALAR
                        : width == 16 ? TINYGLTF_TYPE_MAT4
                                      : static_cast<int>(width);
        return append(gltf_.accessors, accessor);
    }

    int texture_of(const std::optional<Scene::Use>& use) {
        if (!use) {
            return -1;
        }
        const auto [place, is_new] = textures_.try_emplace(
            {use->texture, use->repeat_u, use->repeat_v}, gltf_.textures.size());
        if (is_new) {
            tinygltf::Sampler sampler;
            sampler.wrapS =
                use->repeat_u ? TINYGLTF_TEXTURE_WRAP_REPEAT : TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
            sampler.wrapT =
                use->repeat_v ? TINYGLTF_TEXTURE_WRAP_REPEAT : TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
            tinygltf::Texture& texture = gltf_.textures.emplace_back();
            texture.source = static_cast<int>(use->texture);
            texture.sampler = append(gltf_.samplers, sampler);
        }
        return place->second;
    }

    void extend(tinygltf::Material& material, const std::string& extension, Value::Object value) {
        material.extensions[extension] = Value{std::move(value)};
        if (std::ranges::count(gltf_.extensionsUsed, extension) == 0) {
            gltf_.extensionsUsed.push_back(extension);
        }
    }

    void add(const Scene::Material& paint) {
        constexpr std::array alpha_modes{"OPAQUE", "MASK", "BLEND"};
        tinygltf::Material material;
        material.name = paint.name;
        material.alphaMode = alpha_modes[static_cast<std::size_t>(paint.alpha)];
        material.alphaCutoff =
            paint.alpha == model::Alpha::mask ? paint.alpha_cutoff : material.alphaCutoff;
        material.doubleSided = paint.two_sided;
        tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
        surface.baseColorFactor = numbers_of(paint.color);
        surface.baseColorTexture.index = texture_of(paint.base);
        surface.metallicFactor = paint.orm ? 1 : 0;
        surface.metallicRoughnessTexture.index = material.occlusionTexture.index =
            texture_of(paint.orm);
        material.normalTexture.index = texture_of(paint.normal);
        material.emissiveTexture.index = texture_of(paint.emission);
        material.emissiveFactor = numbers_of(glm::vec3{paint.emission ? 1.0F : 0.0F});
        if (!paint.lit) {
            extend(material, "KHR_materials_unlit", {});
        }
        if (paint.lightmap) {
            // Twice its strength in display space. A program that lacks the extension shades by it.
            constexpr double intensity = 4.595;
            material.occlusionTexture.index = texture_of(paint.lightmap);
            material.occlusionTexture.texCoord = 1;
            extend(material, "MOZ_lightmap",
                   {{"index", Value{material.occlusionTexture.index}},
                    {"texCoord", Value{1}},
                    {"intensity", Value{intensity}}});
        }
        Value::Array further;
        for (const Scene::Use& use : paint.further) {
            further.emplace_back(texture_of(use));
        }
        material.extras =
            further.empty() ? Value{} : Value{Value::Object{{"further_textures", Value{further}}}};
        gltf_.materials.push_back(std::move(material));
    }

    void add_skin() {
        tinygltf::Skin skin;
        std::vector<glm::mat4> unbinds;
        for (std::size_t i = 0; i < scene_.nodes.size(); ++i) {
            if (const std::optional<glm::mat4>& bind = scene_.nodes[i].bind) {
                joint_of_[i] = static_cast<std::uint16_t>(append(skin.joints, static_cast<int>(i)));
                unbinds.push_back(glm::affineInverse(*bind));
            }
        }
        if (!unbinds.empty() && !scene_.meshes.empty()) {
            skin.inverseBindMatrices = accessor_of(unbinds, 0);
            gltf_.skins.push_back(std::move(skin));
        }
    }

    void add_influences(const Scene::Primitive& source, tinygltf::Primitive& primitive) {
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
                                      [&sum](const Scene::Influence& one) { sum += one.weight; });
                for (std::size_t k = set * 4; k < std::min(all.size(), set * 4 + 4); ++k) {
                    joints[i][k % 4] = joint_of_[all[k].node];
                    weights[i][k % 4] = static_cast<float>(all[k].weight / sum);
                }
            }
            const std::string number = std::to_string(set);
            primitive.attributes["JOINTS_" + number] = accessor_of(
                joints, TINYGLTF_TARGET_ARRAY_BUFFER, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
            primitive.attributes["WEIGHTS_" + number] =
                accessor_of(weights, TINYGLTF_TARGET_ARRAY_BUFFER);
        }
    }

    void add(const Scene::Mesh& mesh) {
        constexpr int vertices = TINYGLTF_TARGET_ARRAY_BUFFER;
        tinygltf::Mesh made;
        made.name = mesh.name;
        for (const Scene::Primitive& source : mesh.primitives) {
            tinygltf::Primitive& primitive = made.primitives.emplace_back();
            primitive.mode = TINYGLTF_MODE_TRIANGLES;
            primitive.material = static_cast<int>(source.material);
            primitive.indices = accessor_of(source.indices, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER,
                                            TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
            primitive.attributes["POSITION"] = accessor_of(source.positions, vertices);
            core::Bounds bounds;
            std::ranges::for_each(source.positions,
                                  [&bounds](glm::vec3 point) { bounds.add(point); });
            gltf_.accessors.back().minValues = numbers_of(bounds.low);
            gltf_.accessors.back().maxValues = numbers_of(bounds.high);
            if (!source.normals.empty()) {
                primitive.attributes["NORMAL"] = accessor_of(source.normals, vertices);
            }
            for (std::size_t i = 0; i < source.uv_sets.size(); ++i) {
                primitive.attributes["TEXCOORD_" + std::to_string(i)] =
                    accessor_of(source.uv_sets[i], vertices);
            }
            for (std::size_t i = 0; i < source.color_sets.size(); ++i) {
                primitive.attributes["COLOR_" + std::to_string(i)] =
                    accessor_of(source.color_sets[i], vertices);
            }
            add_influences(source, primitive);
        }
        gltf_.meshes.push_back(std::move(made));
    }

    /// A scene under a node that turns it upright and into metres. The answer is that node.
    int add_scene(const std::string& name) {
        tinygltf::Node root;
        root.name = name;
        root.rotation = {-0.5, -0.5, -0.5, 0.5};
        root.scale = numbers_of(glm::vec3{scene_.metres_per_unit});
        tinygltf::Scene& scene = gltf_.scenes.emplace_back();
        scene.name = name;
        scene.nodes = {append(gltf_.nodes, root)};
        return scene.nodes[0];
    }

    void add_nodes() {
        gltf_.nodes.resize(scene_.nodes.size());
        gltf_.defaultScene = 0;
        const int root = add_scene(scene_.name);
        // Many importers know a joint by its name alone.
        std::set<std::string> names{scene_.name};
        for (int i = 0; i < std::ssize(scene_.nodes); ++i) {
            const Scene::Node& source = scene_.nodes[i];
            tinygltf::Node& node = gltf_.nodes[i];
            node.name = source.name;
            while (!names.insert(node.name).second) {
                node.name += '.' + std::to_string(i);
            }
            node.mesh = source.mesh ? static_cast<int>(*source.mesh) : -1;
            node.extras =
                source.socket ? Value{Value::Object{{"attachment", Value{true}}}} : Value{};
            // Its joints alone place a skinned mesh.
            if (source.mesh && !gltf_.skins.empty()) {
                node.skin = 0;
                gltf_.scenes[0].nodes.push_back(i);
                continue;
            }
            node.translation = numbers_of(source.pose.translation);
            node.rotation = numbers_of(source.pose.rotation);
            node.scale = numbers_of(source.pose.scale);
            const std::size_t parent =
                source.collision ? add_scene("Collision") : source.parent.value_or(root);
            gltf_.nodes[parent].children.push_back(i);
        }
    }

    /// A part that stays as it rests is left out, and so is a key like both its neighbours.
    template <class T>
    void add_channels(const Scene::Clip& clip, const Scene::Track& track, T Scene::Pose::* part,
                      const char* path, tinygltf::Animation& animation) {
        const auto alike = [](T a, T b) {
            return glm::distance(a, b) <= 2e-6F * std::max(glm::length(a), 1.0F);
        };
        std::vector<float> seconds;
        std::vector<T> values;
        for (std::size_t i = 0; i < track.poses.size(); ++i) {
            const T value = track.poses[i].*part;
            if (i == 0 || i + 1 == track.poses.size() || !alike(value, values.back()) ||
                !alike(value, track.poses[i + 1].*part)) {
                seconds.push_back(clip.seconds[i]);
                values.push_back(value);
            }
        }
        const T rest = scene_.nodes[track.nodes[0]].pose.*part;
        if (!animation.channels.empty() &&
            std::ranges::all_of(values, [&](T value) { return alike(value, rest); })) {
            return;
        }
        tinygltf::AnimationSampler sampler;
        sampler.interpolation = track.stepped ? "STEP" : "LINEAR";
        const auto [times, is_new] = times_.try_emplace(seconds, 0);
        if (is_new) {
            times->second = accessor_of(seconds, 0);
            gltf_.accessors.back().minValues = {seconds.front()};
            gltf_.accessors.back().maxValues = {seconds.back()};
        }
        sampler.input = times->second;
        sampler.output = accessor_of(values, 0);
        tinygltf::AnimationChannel channel;
        channel.sampler = append(animation.samplers, sampler);
        channel.target_path = path;
        for (const std::size_t node : track.nodes) {
            channel.target_node = static_cast<int>(node);
            animation.channels.push_back(channel);
        }
    }

    void add(const Scene::Clip& clip) {
        tinygltf::Animation animation;
        animation.name = core::trim(clip.name);
        // Even a clip in which nothing moves needs a channel, which gives its length.
        add_channels(clip, {{0}, std::vector<Scene::Pose>(clip.seconds.size())},
                     &Scene::Pose::translation, "translation", animation);
        for (const Scene::Track& track : clip.tracks) {
            add_channels(clip, track, &Scene::Pose::translation, "translation", animation);
            add_channels(clip, track, &Scene::Pose::rotation, "rotation", animation);
            add_channels(clip, track, &Scene::Pose::scale, "scale", animation);
        }
        const double speed =
            std::isfinite(clip.move_speed) ? clip.move_speed * scene_.metres_per_unit : 0;
        Value::Object extras{{"loops", Value{clip.loops}}, {"move_speed", Value{speed}}};
        Value::Array events;
        for (const Scene::Cue& cue : clip.events) {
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

    const Scene& scene_;
    tinygltf::Model gltf_;
    std::vector<std::uint16_t> joint_of_;
    std::map<std::tuple<std::size_t, bool, bool>, int> textures_;
    std::map<std::vector<float>, int> times_;
};

} // namespace

core::Bytes encode_gltf(const Scene& scene, bool binary) {
    tinygltf::Model gltf = Builder{scene}.build();
    std::ostringstream stream;
    tinygltf::TinyGLTF{}.WriteGltfSceneToStream(&gltf, stream, !binary, binary);
    return {stream.view().begin(), stream.view().end()};
}

} // namespace diorama::gltf
