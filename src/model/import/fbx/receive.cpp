// The library's end of the transfer, which trusts nothing: a file may have corrupted the sender.
#include "model/import/fbx/transfer.hpp"

#include <algorithm>

namespace diorama::importing::fbx {
namespace {

class Receiver {
public:
    /// A record takes more memory than it takes bytes, but never much more on the whole.
    explicit Receiver(core::ByteView bytes)
        : reader_{bytes}, memory_left_{8 * bytes.size() + (std::size_t{16} << 20)} {}

    void operator()(auto&... values) { (get(values), ...); }
    bool has_read_all() const { return !reader_.failed() && reader_.remaining() == 0; }

private:
    template <class T>
    void get(T& value) {
        if constexpr (List<T>) {
            constexpr std::size_t each = sizeof(typename T::value_type);
            const auto size = reader_.read<std::size_t>();
            if (size > reader_.remaining() || size > memory_left_ / each) {
                reader_.take(reader_.remaining() + 1);
                return;
            }
            memory_left_ -= size * each;
            value.resize(size);
            for (auto& element : value) {
                get(element);
            }
        } else if constexpr (Optional<T>) {
            if (value.reset(); reader_.read<std::uint8_t>() != 0) {
                get(value.emplace());
            }
        } else if constexpr (std::same_as<T, bool>) {
            value = reader_.read<std::uint8_t>() != 0;
        } else if constexpr (Floats<T>) {
            // Where a vertex is not finite, its triangles go. Nothing else may be so.
            auto numbers = reader_.read<std::array<float, sizeof(T) / 4>>();
            for (float& number : numbers) {
                number = std::isfinite(number) || is_in_vertex_ ? number : 0;
            }
            value = std::bit_cast<T>(numbers);
        } else if constexpr (std::is_scalar_v<T>) {
            value = reader_.read<T>();
        } else {
            is_in_vertex_ = std::same_as<T, model::Vertex>;
            fields(*this, value);
            is_in_vertex_ = false;
        }
    }

    core::ByteReader reader_;
    std::size_t memory_left_;
    bool is_in_vertex_ = false;
};

bool is_below(std::optional<std::size_t> index, std::size_t count) {
    return !index || *index < count;
}

template <class Enum>
bool is_up_to(Enum value, Enum last) {
    return static_cast<unsigned>(value) <= static_cast<unsigned>(last);
}

/// `joints` is empty for a surface with no skin.
bool is_sound(const model::Surface& surface, const model::Model& model,
              const std::set<std::size_t>& joints) {
    const std::size_t count = surface.vertices.size();
    const auto is_held = [&](const std::vector<model::Influence>& all) {
        return !all.empty() && std::ranges::all_of(all, [&](const model::Influence& one) {
            return one.weight > 0 && joints.contains(one.node);
        });
    };
    return surface.material < model.materials.size() && surface.indices.size() % 3 == 0 &&
           std::ranges::all_of(
               surface.indices, [&](std::size_t i) { return i < count; }) &&
           std::ranges::all_of(
               surface.color_sets, [&](auto& set) { return set.size() == count; }) &&
           surface.influences.size() == (joints.empty() ? 0 : count) &&
           std::ranges::all_of(surface.influences, is_held);
}

/// Each mesh and each skin belongs to one node, in the nodes' order.
bool has_sound_nodes(const model::Model& model) {
    std::size_t meshes = 0;
    std::size_t skins = 0;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const model::Node& node = model.nodes[i];
        if (!is_below(node.parent, i) || !is_below(node.mesh, model.meshes.size()) ||
            !is_below(node.skin, node.mesh ? model.skins.size() : 0) ||
            (node.mesh && *node.mesh != meshes++) || (node.skin && *node.skin != skins++)) {
            return false;
        }
        std::set<std::size_t> joints;
        if (node.skin && !std::ranges::all_of(model.skins[*node.skin].joints, [&](auto& joint) {
                return joint.node < model.nodes.size() && joints.insert(joint.node).second;
            })) {
            return false;
        }
        if (node.mesh &&
            !std::ranges::all_of(model.meshes[*node.mesh].surfaces,
                                 [&](auto& surface) { return is_sound(surface, model, joints); })) {
            return false;
        }
    }
    return meshes == model.meshes.size() && skins == model.skins.size();
}

bool is_sound(const model::Channel& channel, std::size_t nodes) {
    const std::vector<float>& seconds = channel.seconds;
    return is_up_to(channel.target, model::Channel::Target::scale) &&
           std::ranges::all_of(channel.nodes, [&](std::size_t node) { return node < nodes; }) &&
           !seconds.empty() && seconds[0] >= 0 && seconds.size() == channel.values.size() &&
           std::ranges::adjacent_find(seconds, std::greater_equal{}) == seconds.end();
}

bool is_sound(const model::Model& model) {
    const std::size_t nodes = model.nodes.size();
    bool sound = has_sound_nodes(model) && is_up_to(model.up, model::Up::z) &&
                 model.metres_per_unit.value_or(1) > 0;
    for (const model::Material& material : model.materials) {
        for_each_map(material, [&](const std::optional<model::TextureUse>& use) {
            sound = sound && (!use || use->texture < model.textures.size());
        });
    }
    for (const model::Light& light : model.lights) {
        sound = sound && is_below(light.node, nodes) &&
                is_up_to(light.kind, model::Light::Kind::ambient);
    }
    for (const model::Camera& camera : model.cameras) {
        sound = sound && is_below(camera.node, nodes);
    }
    for (const model::Clip& clip : model.clips) {
        for (const model::Channel& channel : clip.channels) {
            sound = sound && is_sound(channel, nodes);
        }
    }
    return sound;
}

} // namespace

std::optional<Answer> receive(core::ByteView bytes) {
    Answer answer;
    Receiver receiver{bytes};
    receiver(answer);
    if (!receiver.has_read_all() || !is_sound(answer.model)) {
        return std::nullopt;
    }
    return answer;
}

} // namespace diorama::importing::fbx
