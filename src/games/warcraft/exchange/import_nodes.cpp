// A neutral model's nodes as bones, helpers, attachments, events and collision shapes.
#include "asset/axes.hpp"
#include "core/listing.hpp"
#include "games/warcraft/exchange/importing.hpp"
#include "games/warcraft/format/walk.hpp"
#include "games/warcraft/play/event_point.hpp"
#include "model/sample/shapes.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace diorama::warcraft {
namespace {

using enum model::Channel::Target;

enum class Role { joint, attachment, event, collision };

/// Without the ".001" that Blender adds to a name that is taken.
std::string_view plain_name(std::string_view name) {
    const std::size_t dot = name.find_last_not_of("0123456789");
    return core::trim(dot != std::string_view::npos && name[dot] == '.' && dot + 1 < name.size()
                          ? name.substr(0, dot)
                          : name);
}

bool has_word(std::string_view name, std::string_view word) {
    return core::lower_case(name).find(word) != std::string::npos;
}

Role role_of(const model::Node& node) {
    constexpr std::size_t event_length = 8;
    const std::string_view name = plain_name(node.name);
    const std::string lower = core::lower_case(name);
    const std::string_view event = core::trim(name.substr(0, name.find('@')));
    if (const EventName parts{event};
        !node.mesh && event.size() == event_length && event.starts_with(parts.family) &&
        (parts.family == "SND" || parts.family == "SPN" || parts.decal_table())) {
        return Role::event;
    }
    return node.socket || lower.ends_with(" ref") || lower.ends_with("_ref") ? Role::attachment
           : lower.starts_with("collision") && !node.skin                    ? Role::collision
                                                                             : Role::joint;
}

bool is_sound(const glm::mat4& matrix) {
    const float volume = std::abs(glm::determinant(glm::mat3{matrix}));
    return volume > 1e-30F && std::isfinite(volume) && core::is_finite(matrix[3]);
}

/// A node that is scaled to nothing at rest is bound at its full size.
model::Pose rest_of(const model::Node& node) {
    model::Pose pose = node.matrix ? sampling::pose_of(*node.matrix) : node.pose;
    for (int axis = 0; axis < 3; ++axis) {
        pose.scale[axis] = std::abs(pose.scale[axis]) > 2e-5F ? pose.scale[axis] : 1;
    }
    return pose;
}

glm::mat4 rest_matrix(const model::Node& node) {
    return node.matrix && is_sound(*node.matrix) ? *node.matrix : matrix_of(rest_of(node));
}

template <class R>
std::vector<R>& list_for(mdx::Model& model) {
    std::vector<R>* found = nullptr;
    mdx::for_each_list(model, [&]<class List>(core::Tag, List& list, std::uint32_t) {
        if constexpr (std::is_same_v<List, std::vector<R>>) {
            found = &list;
        }
    });
    return *found;
}

class NodeImporter {
public:
    explicit NodeImporter(Importing& importing)
        : importing_{importing}, source_{importing.source}, out_{importing.out},
          is_joint_(source_.nodes.size()) {}

    Rig run() {
        bind();
        rig_.has_own_keys.resize(source_.nodes.size());
        for (std::size_t i = 0; i < source_.nodes.size() &&
                                out_.pivots.size() <= importing_.context.loader.limits().nodes;
             ++i) {
            add(i);
        }
        rig_.holders.resize(source_.nodes.size(), mdx::no_id);
        for (std::size_t i = 0; i < source_.nodes.size(); ++i) {
            if (is_drawn(source_, i)) {
                add_bones_of(i);
            }
        }
        if (!overridden_.empty()) {
            const LoadContext& context = importing_.context;
            Diagnostic note = core::warning(
                "keys-from-properties", {context.file.name},
                "these nodes take keys from their properties, and not from the clips: " +
                    core::some_of(overridden_, 4));
            note.severity = Severity::note;
            context.loader.warnings().add(std::move(note));
        }
        return std::move(rig_);
    }

private:
    glm::mat4 above(std::size_t node, std::span<const glm::mat4> matrices) const {
        const std::optional<std::size_t> parent = source_.nodes[node].parent;
        return parent ? matrices[*parent] : importing_.to_game;
    }

    /// A skin's joints rest where it was bound, which need not be where the file leaves them.
    void bind() {
        const std::vector<model::Node>& nodes = source_.nodes;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            rig_.binds.push_back(above(i, rig_.binds) * rest_matrix(nodes[i]));
        }
        for (const model::Skin& skin : source_.skins) {
            const auto anchor = std::ranges::min_element(skin.joints, {}, [&](const auto& joint) {
                return std::tuple{!is_sound(joint.inverse_bind), !is_joint_[joint.node],
                                  joint.node};
            });
            const glm::mat4& placing = rig_.skins.emplace_back(
                anchor == skin.joints.end() ? importing_.to_game
                                            : rig_.binds[anchor->node] * anchor->inverse_bind);
            for (const auto& [node, inverse_bind] : skin.joints) {
                if (const glm::mat4 bound = placing * glm::inverse(inverse_bind);
                    !is_joint_[node] && is_sound(bound)) {
                    rig_.binds[node] = bound;
                }
                is_joint_[node] = true;
            }
        }
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (!is_joint_[i]) {
                rig_.binds[i] = above(i, rig_.binds) * rest_matrix(nodes[i]);
            }
        }
    }

    /// The artist turns an emitter or an attachment to aim it, so its turn at rest becomes keys.
    bool is_aimed(std::size_t index) const {
        const mdx::Model* carried = importing_.carried.of_node(index);
        const model::Node& node = source_.nodes[index];
        return !is_joint_[index] && !node.mesh && !source_.nodes_carry_axes &&
               (carried ? carried->cameras.empty()
                        : role_of(node) == Role::attachment && !node.socket);
    }

    /// Each of the three is a function of the source's own, so a key stays a key.
    mdx::TransformTracks tracks_of(std::size_t index) {
        const model::Node& node = source_.nodes[index];
        const model::Pose rest = rest_of(node);
        const model::Pose still = node.matrix ? rest : node.pose;
        const glm::mat4 parent = above(index, rig_.binds);
        glm::mat4& bound = rig_.binds[index];
        if (is_aimed(index)) {
            const glm::mat3 upright =
                asset::axes::normalized(glm::mat3{importing_.to_game}) * core::scale_of(bound).x;
            bound = {{upright[0], 0}, {upright[1], 0}, {upright[2], 0}, bound[3]};
        }
        const glm::mat4 unbind = glm::inverse(bound);
        const auto turned = [&](glm::vec4 turn) {
            return sampling::pose_of(
                parent * matrix_of(model::Pose{{}, glm::normalize(turn), rest.scale}) * unbind);
        };
        const glm::vec3 base_scale = turned(rest.rotation).scale;
        const auto signal = [&](auto target, glm::vec4 value,
                                const std::function<glm::vec4(glm::vec4)>& change) {
            return [=, this](std::size_t clip) {
                return mapped(importing_.channels.signal(clip, index, target, value), change);
            };
        };
        const auto shifted = [&](glm::vec4 place) {
            return parent * glm::vec4{glm::vec3{place}, 1} - bound[3];
        };
        const auto stretched = [&](glm::vec4 size) {
            const glm::mat4 along =
                bound * matrix_of(model::Pose{.scale = glm::vec3{size} / rest.scale}) * unbind;
            return glm::vec4{base_scale * glm::vec3{along[0][0], along[1][1], along[2][2]}, 0};
        };
        const Timeline& timeline = importing_.timeline;
        const float slack = std::max(importing_.options.key_error / 4, 1e-4F);
        return {
            timeline.track<glm::vec3>(signal(translation, {still.translation, 0}, shifted),
                                      glm::vec3{0}, slack),
            timeline.track<glm::vec4>(signal(rotation, still.rotation,
                                             [&](glm::vec4 turn) { return turned(turn).rotation; }),
                                      glm::vec4{0, 0, 0, 1}, slack * core::radians_per_degree / 2),
            timeline.track<glm::vec3>(signal(scale, {still.scale, 0}, stretched), glm::vec3{1},
                                      slack / 100)};
    }

    void add(std::size_t index) {
        const model::Node& from = source_.nodes[index];
        const std::int32_t parent = from.parent ? rig_.holders[*from.parent] : mdx::no_id;
        const mdx::Model* carried = importing_.carried.of_node(index);
        rig_.holders.push_back(parent);
        rig_.has_own_keys[index] = from.parent && rig_.has_own_keys[*from.parent];
        // A skinned mesh's own node moves nothing, and a camera's keys are among its properties.
        if (!from.scene.empty() || from.skin || (carried && !carried->cameras.empty())) {
            return;
        }
        mdx::TransformTracks tracks = tracks_of(index);
        const bool has_record = carried != nullptr && carried->geoset_animations.empty();
        const Role role = role_of(from);
        if (!has_record && role == Role::joint && !is_joint_[index] && !tracks.translation &&
            !tracks.rotation && !tracks.scale) {
            return;
        }
        mdx::Node node = importing_.node(from.name, 0, parent, rig_.binds[index][3]);
        node.tracks = std::move(tracks);
        node.flags = from.billboard == model::Billboard::none
                         ? 0
                         : mdx::Node::billboard << (static_cast<int>(from.billboard) - 1);
        rig_.holders.back() = node.object_id;
        if (has_record) {
            add_carried(index, *carried, node);
        } else if (!add_named(index, role, node)) {
            out_.helpers.push_back(std::move(node));
        }
    }

    void add_carried(std::size_t index, const mdx::Model& carried, const mdx::Node& node) {
        mdx::for_each_record(carried, [&]<class R>(const Subject&, const R& stated) {
            if constexpr (mdx::Is<R, mdx::Node> || requires { stated.node; }) {
                mdx::Node& own = *mdx::node_in(list_for<R>(out_).emplace_back(stated));
                own.name = {std::string{mdx::Is<R, mdx::Bone> ? node.name.value
                                                              : plain_name(node.name.value)}};
                own.object_id = node.object_id;
                own.parent_id = node.parent_id;
                // A clip shows such a node as its parents' keys are undone, which is not its own.
                const bool refuses =
                    (own.flags & (mdx::Node::own_translation | mdx::Node::own_rotation |
                                  mdx::Node::own_scale)) != 0;
                const auto fill = [&](auto& track, const auto& from_clips) {
                    if (!track && !refuses) {
                        track = from_clips;
                    } else if (from_clips) {
                        rig_.has_own_keys[index] = true;
                        overridden_.insert(node.name.value);
                    }
                };
                fill(own.tracks.translation, node.tracks.translation);
                fill(own.tracks.rotation, node.tracks.rotation);
                fill(own.tracks.scale, node.tracks.scale);
            }
        });
    }

    /// False when its name makes nothing of it.
    bool add_named(std::size_t index, Role role, mdx::Node node) {
        node.name = {std::string{plain_name(node.name.value)}};
        if (role == Role::attachment) {
            std::string& name = node.name.value;
            std::ranges::replace(name, '_', ' ');
            name += core::lower_case(name).ends_with(" ref") ? "" : " Ref";
            node.flags |= mdx::Node::is_attachment;
            out_.attachments.push_back(
                {.node = std::move(node),
                 .attachment_id = static_cast<std::uint32_t>(out_.attachments.size())});
            return true;
        }
        if (role == Role::event) {
            add_event(std::move(node));
            return true;
        }
        return role == Role::collision && add_collision_shape(index, std::move(node));
    }

    /// Its keys are in the clips' extras, or follow its name and wait for the final sequences.
    void add_event(mdx::Node node) {
        const std::string whole = node.name.value;
        node.name = {std::string{core::trim(std::string_view{whole}.substr(0, whole.find('@')))}};
        node.flags |= mdx::Node::is_event;
        std::set<std::int32_t> times{unplayed_ms};
        for (std::size_t i = 0; i < out_.sequences.size(); ++i) {
            const mdx::Sequence& sequence = out_.sequences[i];
            for (const model::ClipEvent& event :
                 source_.clips[importing_.timeline.clip_of(i)].events) {
                if (event.name == node.name.value) {
                    times.insert(static_cast<std::int32_t>(std::min<std::int64_t>(
                        sequence.start_ms + std::llround(core::to_milliseconds(event.time)),
                        sequence.end_ms)));
                }
            }
        }
        rig_.named_events.emplace_back(out_.events.size(), whole);
        out_.events.push_back({.node = std::move(node), .times_ms = {times.begin(), times.end()}});
    }

    /// It fits its mesh, or else Blender's empty, which reaches one unit each way.
    bool add_collision_shape(std::size_t index, mdx::Node node) {
        const model::Node& from = source_.nodes[index];
        if (is_joint_[index]) {
            return false;
        }
        core::Bounds box;
        const glm::mat4& bound = rig_.binds[index];
        if (from.mesh) {
            for (const model::Surface& surface : source_.meshes[*from.mesh].surfaces) {
                for (const model::Vertex& vertex : surface.vertices) {
                    box.add(core::transform_vector(bound, vertex.position));
                }
            }
        }
        if (box.empty()) {
            box.add(core::transform_vector(bound, glm::vec3{-1}));
            box.add(core::transform_vector(bound, glm::vec3{1}));
        }
        node.flags |= mdx::Node::is_collision_shape;
        const glm::vec3 size = box.size();
        out_.collision_shapes.push_back(
            has_word(from.name, "sphere")
                ? mdx::CollisionShape{node,
                                      mdx::Shape::sphere,
                                      {box.center()},
                                      std::max({size.x, size.y, size.z}) / 2}
                : mdx::CollisionShape{node, mdx::Shape::box, {box.low, box.high}});
        return true;
    }

    void add_bones_of(std::size_t index) {
        for (const model::Surface& surface : source_.meshes[*source_.nodes[index].mesh].surfaces) {
            const bool is_skinned = source_.nodes[index].skin && !surface.influences.empty();
            if (!is_skinned) {
                add_bone(rig_.holders[index]);
            }
            for (std::size_t i = 0; is_skinned && i < surface.influences.size(); ++i) {
                bool is_held = false;
                for (const auto& [node, weight] : surface.influences[i]) {
                    if (weight > 0) {
                        add_bone(rig_.holders[node]);
                        is_held = true;
                    }
                }
                if (!is_held) {
                    add_bone(rig_.holders[index]);
                }
            }
        }
    }

    /// Only a bone may carry vertices. A helper becomes one, and any other node gets one as a
    /// child.
    void add_bone(std::int32_t holder) {
        const auto [place, is_new] = rig_.bones.try_emplace(holder, holder);
        if (!is_new || std::ranges::any_of(out_.bones, [&](const mdx::Bone& bone) {
                return bone.node.object_id == holder;
            })) {
            return;
        }
        const auto helper = std::ranges::find(out_.helpers, holder, &mdx::Node::object_id);
        if (helper != out_.helpers.end()) {
            out_.bones.push_back({std::move(*helper)});
            out_.helpers.erase(helper);
        } else {
            out_.bones.push_back(
                {importing_.node(holder == mdx::no_id ? "Root" : "Mesh", 0, holder,
                                 holder == mdx::no_id ? glm::vec3{0} : out_.pivots[holder])});
        }
        out_.bones.back().node.flags |= mdx::Node::is_bone;
        place->second = out_.bones.back().node.object_id;
    }

    Importing& importing_;
    const model::Model& source_;
    mdx::Model& out_;
    std::vector<bool> is_joint_;
    std::set<std::string> overridden_;
    Rig rig_;
};

} // namespace

mdx::Node Importing::node(std::string name, std::uint32_t kind, std::int32_t parent,
                          glm::vec3 pivot) {
    out.pivots.push_back(core::is_finite(pivot) ? pivot : glm::vec3{0});
    return {{std::move(name)}, static_cast<std::int32_t>(out.pivots.size()) - 1, parent, kind};
}

bool is_drawn(const model::Model& source, std::size_t node) {
    const model::Node& one = source.nodes[node];
    const std::string_view kind = text_in(one.extras, property::kind);
    return one.mesh && one.scene.empty() && role_of(one) != Role::collision &&
           kind != property::overlay_kind && kind != property::pictures_kind;
}

Rig import_nodes(Importing& importing) {
    return NodeImporter{importing}.run();
}

} // namespace diorama::warcraft
