#include "games/wow/play/doodad_motion.hpp"

#include "asset/axes.hpp"
#include "frame/meshes.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

using namespace asset::axes;

static_assert(m2::Bone::billboard == billboard_bit &&
              m2::Bone::billboard_lock_z == 8 * billboard_bit);

constexpr glm::vec4 unturned{0, 0, 0, 1};

/// Also for times before zero.
double wrapped(double time, double length) {
    return length > 0 ? time - std::floor(time / length) * length : 0;
}

} // namespace

bool has_parent(const m2::Model& model, std::size_t bone) {
    const int parent = model.bones[bone].parent;
    return parent >= 0 && static_cast<std::size_t>(parent) < bone;
}

Moment::Moment(const m2::Model& model, const Cue& cue, Time clock)
    : model_{model}, at_rest_{!cue.sequence}, clock_{clock} {
    if (model.sequences.empty()) {
        return;
    }
    keys_ = cue.sequence.value_or(0);
    for (int hop = 0; hop < 8 && model.sequences[keys_].alias < model.sequences.size(); ++hop) {
        keys_ = model.sequences[keys_].alias;
    }
    const m2::Sequence& sequence = model.sequences[keys_];
    const double elapsed = at_rest_ ? 0 : core::to_milliseconds(clock - cue.origin);
    const double length = sequence.length_ms;
    timeline_ms_ = sequence.start_ms +
                   (cue.loop ? wrapped(elapsed, length) : std::clamp(elapsed, 0.0, length));
}

template <class T>
T Moment::sample(const m2::Track<T>& track, T keyless) const {
    const auto loop = static_cast<std::size_t>(track.global_loop);
    const bool global = loop < model_.global_loops_ms.size();
    const std::size_t index = global || track.ranges.size() == 1 ? 0 : keys_;
    if (index >= track.ranges.size() || track.ranges[index].count == 0) {
        return keyless;
    }
    const double time = global
                            ? wrapped(core::to_milliseconds(clock_), model_.global_loops_ms[loop])
                            : timeline_ms_;
    const auto [first, count] = track.ranges[index];
    const std::uint32_t* times = &track.times_ms[first];
    const auto next =
        static_cast<std::size_t>(std::upper_bound(times, times + count, time) - times);
    const T from = track.values[first + std::max<std::size_t>(next, 1) - 1];
    if (next == 0 || next == count || track.stepped) {
        return from;
    }
    T to = track.values[first + next];
    if constexpr (std::is_same_v<T, glm::vec4>) {
        to = glm::dot(from, to) < 0 ? -to : to;
    }
    const auto share = static_cast<float>(core::clamp_finite(
        (time - times[next - 1]) / (static_cast<double>(times[next]) - times[next - 1]), 0.0, 1.0));
    if (track.handles.empty()) {
        return glm::mix(from, to, share);
    }
    const float rest = 1 - share;
    return rest * rest * (rest * from + 3 * share * track.handles[first + next - 1][1]) +
           share * share * (3 * rest * track.handles[first + next][0] + share * to);
}

template float Moment::sample(const m2::Track<float>&, float) const;
template glm::vec3 Moment::sample(const m2::Track<glm::vec3>&, glm::vec3) const;

UvTransform Moment::uv_transform(std::size_t index) const {
    if (index >= model_.uv_transforms.size()) {
        return {};
    }
    const m2::TransformTracks& tracks = model_.uv_transforms[index];
    return frame::uv_transform(sample(tracks.translation, glm::vec3{0}),
                               sample(tracks.rotation, unturned),
                               sample(tracks.scale, glm::vec3{1}));
}

animation::Placing Moment::placing(const m2::Bone& bone) const {
    if (at_rest_) {
        return {};
    }
    const glm::vec4 turn = sample(bone.tracks.rotation, unturned);
    return {sample(bone.tracks.translation, glm::vec3{0}),
            glm::length(turn) > 1e-6F ? glm::normalize(turn) : unturned,
            sample(bone.tracks.scale, glm::vec3{1})};
}

glm::mat4 bone_matrix(const m2::Bone& bone, const glm::mat4& parent, const animation::Placing& own,
                      const frame::Viewpoint* viewpoint) {
    const glm::mat3 rotation = rotation_matrix(own.rotation);
    const glm::vec3 moved = bone.pivot + own.translation;
    glm::mat3 axes{parent};
    axes = (bone.flags & m2::Bone::own_scale) != 0 ? normalized(axes) : axes;
    axes = (bone.flags & m2::Bone::own_rotation) != 0 ? scaled(glm::mat3{1}, lengths(axes)) : axes;
    axes = viewpoint ? billboarded(billboard_of(bone.flags), axes * rotation, rotation, *viewpoint)
                     : axes * rotation;
    const glm::vec3 origin = (bone.flags & m2::Bone::own_translation) != 0
                                 ? moved
                                 : core::transform_point(parent, moved);
    return about_pivot(scaled(axes, own.scale), origin, bone.pivot);
}

glm::mat4 Moment::matrix(std::size_t bone) const {
    thread_local std::vector<std::size_t> chain;
    for (std::size_t above = bone; above < model_.bones.size();
         above = has_parent(model_, above) ? model_.bones[above].parent : model_.bones.size()) {
        chain.push_back(above);
    }
    glm::mat4 result{1};
    for (; !chain.empty(); chain.pop_back()) {
        const m2::Bone& link = model_.bones[chain.back()];
        result = bone_matrix(link, result, placing(link), nullptr);
    }
    return result;
}

float largest(const m2::Track<float>& track) {
    float found = 0;
    for (const float value : track.values) {
        found = std::max(found, std::abs(value));
    }
    return found;
}

bool has_moving_bones(const m2::Model& model) {
    return std::ranges::any_of(model.bones, [](const m2::Bone& bone) {
        const auto& [translation, rotation, scale] = bone.tracks;
        return billboard_of(bone.flags) != Billboard::none ||
               translation.values.size() + rotation.values.size() + scale.values.size() > 0;
    });
}

} // namespace diorama::wow
