#include "model/hiding.hpp"

#include <algorithm>

namespace diorama::model {
namespace {

using enum Channel::Target;

// An original and its copies have the same number under these two keys.
constexpr const char* original_key = "joint_number";
constexpr const char* copy_key = "copy_of_joint";
constexpr double switch_number = 0; ///< The node that hides is a copy of node 0.

std::optional<double> number_at(const Node& node, const char* key) {
    const auto found = node.extras.find(key);
    const double* number =
        found == node.extras.end() ? nullptr : std::get_if<double>(&found->second);
    return number != nullptr ? std::optional{*number} : std::nullopt;
}

void for_each_influence(Mesh& mesh, const auto& visit) {
    for (Surface& surface : mesh.surfaces) {
        for (std::vector<Influence>& influences : surface.influences) {
            std::ranges::for_each(influences, visit);
        }
    }
}

/// When a mesh shows.
struct Showing {
    std::vector<std::pair<std::size_t, Channel>> channels; ///< With the clip of each.
    std::vector<float> key;                                ///< The same for all that show alike.
};

class Hider {
public:
    explicit Hider(Model& model) : model_{model}, showings_(model.nodes.size()) {
        for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
            for (const Channel& channel : model.clips[clip].properties) {
                if (channel.target != visibility) {
                    continue;
                }
                Showing& showing = showings_[channel.nodes[0]];
                showing.channels.emplace_back(clip, channel);
                showing.key.push_back(-1 - static_cast<float>(clip));
                for (std::size_t i = 0; i < channel.values.size(); ++i) {
                    showing.key.insert(showing.key.end(),
                                       {channel.seconds[i], channel.values[i].x});
                }
            }
        }
        for (const Skin& skin : model.skins) {
            for (const Skin::Joint& joint : skin.joints) {
                inverse_binds_[joint.node] = joint.inverse_bind;
            }
        }
    }

    void run() {
        for (std::size_t i = 0; i < showings_.size(); ++i) {
            const Node node = model_.nodes[i];
            if (node.mesh && node.skin && (node.is_hidden || !showings_[i].channels.empty())) {
                Copies& copies = copies_[{node.is_hidden, showings_[i].key}];
                if (copies.empty()) {
                    copies[0] = add_switch(node, showings_[i]);
                }
                for_each_influence(model_.meshes[*node.mesh], [&](Influence& influence) {
                    influence.node = copy_of(influence.node, node, copies);
                });
            }
        }
        for (Clip& clip : model_.clips) {
            for (Channel& channel : clip.channels) {
                for (const std::size_t node : std::vector{channel.nodes}) {
                    const std::vector<std::size_t>& more = followers_[node];
                    channel.nodes.insert(channel.nodes.end(), more.begin(), more.end());
                }
            }
        }
    }

private:
    using Copies = std::map<std::size_t, std::size_t>;

    std::size_t add_joint(Node joint, std::size_t skin, const glm::mat4& inverse_bind) {
        model_.skins[skin].joints.push_back({model_.nodes.size(), inverse_bind});
        model_.nodes.push_back(std::move(joint));
        return model_.nodes.size() - 1;
    }

    std::size_t add_switch(const Node& mesh, const Showing& showing) {
        const std::size_t node =
            add_joint({.name = "Shows " + mesh.name,
                       .pose = {.scale = glm::vec3{mesh.is_hidden ? 0.0F : 1.0F}},
                       .parent = 0,
                       .extras = {{copy_key, switch_number}}},
                      *mesh.skin, glm::mat4{1});
        for (auto [clip, channel] : showing.channels) {
            channel.nodes = {node};
            channel.target = scale;
            std::ranges::for_each(channel.values,
                                  [](glm::vec4& value) { value = glm::vec4{value.x}; });
            model_.clips[clip].channels.push_back(std::move(channel));
        }
        return node;
    }

    /// Of a joint and its ancestors.
    std::size_t copy_of(std::size_t joint, const Node& mesh, Copies& copies) {
        std::vector<std::size_t> chain;
        for (std::size_t above = joint; !copies.contains(above);
             above = model_.nodes[above].parent.value_or(0)) {
            chain.push_back(above);
        }
        for (; !chain.empty(); chain.pop_back()) {
            Node& original = model_.nodes[chain.back()];
            const auto number = static_cast<double>(chain.back());
            original.extras[original_key] = number;
            copies[chain.back()] = add_joint({.name = original.name + " (" + mesh.name + ')',
                                              .pose = original.pose,
                                              .parent = copies[original.parent.value_or(0)],
                                              .extras = {{copy_key, number}}},
                                             *mesh.skin, inverse_binds_.at(chain.back()));
            followers_[chain.back()].push_back(model_.nodes.size() - 1);
        }
        return copies[joint];
    }

    Model& model_;
    std::vector<Showing> showings_; ///< By node.
    std::map<std::size_t, glm::mat4> inverse_binds_;
    std::map<std::pair<bool, std::vector<float>>, Copies> copies_;
    std::map<std::size_t, std::vector<std::size_t>> followers_; ///< All the copies of a joint.
};

/// Gives a mesh the keys of the node that hid it.
void show_as(Model& model, std::size_t mesh, std::size_t hider) {
    model.nodes[mesh].is_hidden = model.nodes[hider].pose.scale.x < 0.5F;
    for (Clip& clip : model.clips) {
        for (const Channel& channel : clip.channels) {
            if (channel.target == scale && std::ranges::count(channel.nodes, hider) > 0) {
                clip.properties.push_back(
                    {{mesh}, visibility, true, channel.seconds, channel.values});
            }
        }
    }
}

} // namespace

void hide_by_joints(Model& model) {
    Hider{model}.run();
}

void fold_joint_copies(Model& model) {
    std::map<double, std::size_t> originals;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        if (const std::optional<double> number = number_at(model.nodes[i], original_key)) {
            originals.emplace(*number, i);
        }
    }
    std::vector<std::optional<std::size_t>> hiders(model.nodes.size()); // Above each copy.
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const std::optional<double> number = number_at(model.nodes[i], copy_key);
        const std::optional<std::size_t> parent = model.nodes[i].parent;
        hiders[i] = number == switch_number                           ? i
                    : number && originals.contains(*number) && parent ? hiders[*parent]
                                                                      : std::nullopt;
    }
    std::vector<bool> is_used(model.nodes.size());
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const Node& node = model.nodes[i];
        if (!node.mesh || !node.skin) {
            continue;
        }
        std::set<std::size_t> joints;
        for (const Skin::Joint& joint : model.skins[*node.skin].joints) {
            joints.insert(joint.node);
        }
        std::optional<std::size_t> hider;
        for_each_influence(model.meshes[*node.mesh], [&](Influence& influence) {
            const std::size_t copy = influence.node;
            if (const auto original =
                    originals.find(number_at(model.nodes[copy], copy_key).value_or(-1));
                hiders[copy] && original != originals.end() && joints.contains(original->second)) {
                hider = hiders[copy];
                influence.node = original->second;
            }
            for (std::optional used = influence.node; used && !is_used[*used];
                 used = model.nodes[*used].parent) {
                is_used[*used] = true;
            }
        });
        if (hider) {
            show_as(model, i, *hider);
        }
    }
    const auto is_spent = [&](std::size_t node) { return hiders[node] && !is_used[node]; };
    for (Skin& skin : model.skins) {
        std::erase_if(skin.joints, [&](const Skin::Joint& joint) { return is_spent(joint.node); });
    }
    for (Clip& clip : model.clips) {
        std::ranges::for_each(clip.channels,
                              [&](Channel& one) { std::erase_if(one.nodes, is_spent); });
    }
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        model.nodes[i].pose = is_spent(i) ? Pose{} : model.nodes[i].pose;
    }
}

} // namespace diorama::model
