#include "games/wow/play/doodad_bones.hpp"

#include "asset/axes.hpp"

namespace diorama::wow {
namespace {

using animation::Part;

Time from_ms(std::uint32_t ms) {
    return std::chrono::milliseconds{ms};
}

glm::vec4 widened(glm::vec3 value) {
    return {value, 0};
}
glm::vec4 widened(glm::vec4 value) {
    return value;
}

/// By the rules of `Moment::sample`.
class Packer {
public:
    Packer(const m2::Model& model, std::size_t sequence) : model_{model}, sequence_{sequence} {}

    std::optional<animation::PackedClip> run(std::span<const animation::Node> nodes) {
        std::vector<animation::Placing> still(model_.bones.size());
        for (std::size_t i = 0; i < still.size(); ++i) {
            const auto& [translation, rotation, scale] = model_.bones[i].tracks;
            if (!add(i, Part::translation, translation, still[i].translation) ||
                !add(i, Part::rotation, rotation, still[i].rotation) ||
                !add(i, Part::scale, scale, still[i].scale)) {
                return std::nullopt;
            }
        }
        std::optional<animation::PackedClip> clip =
            animation::PackedClip::make(nodes, still, std::move(tracks_));
        if (clip) {
            clip->origin = from_ms(model_.sequences[sequence_].start_ms);
            clip->normalizes = true;
        }
        return clip;
    }

private:
    /// False for keys that are out of order or too far apart.
    template <class T>
    bool add(std::size_t bone, Part part, const m2::Track<T>& track, T& still) {
        const auto loop = static_cast<std::size_t>(track.global_loop);
        const bool is_global = loop < model_.global_loops_ms.size();
        const std::size_t index = is_global || track.ranges.size() == 1 ? 0 : sequence_;
        if (index >= track.ranges.size() || track.ranges[index].count == 0) {
            return true;
        }
        const m2::Sequence& sequence = model_.sequences[sequence_];
        const Time origin = is_global ? Time{} : from_ms(sequence.start_ms);
        const Time length = from_ms(is_global ? model_.global_loops_ms[loop] : sequence.length_ms);
        const auto [first, count] = track.ranges[index];
        const std::span times = std::span{track.times_ms}.subspan(first, count);
        const std::span values = std::span{track.values}.subspan(first, count);
        if (!std::ranges::is_sorted(times) || !track.handles.empty() ||
            length > animation::longest) {
            return false;
        }
        // Only the keys from the last at its start to the first past its end ever count.
        const auto passed_by = [&](Time time) {
            return static_cast<std::size_t>(std::ranges::upper_bound(times, time, {}, from_ms) -
                                            times.begin());
        };
        const std::size_t low = std::max<std::size_t>(passed_by(origin), 1) - 1;
        const std::size_t high = std::min<std::size_t>(passed_by(origin + length), count - 1);
        const auto at = [&](std::size_t key) { return from_ms(times[key]) - origin; };
        if (low == high) {
            still = values[low];
            return true;
        }
        if (at(low) < -animation::longest || at(high) > animation::longest ||
            (is_global && length == Time{})) {
            return false;
        }
        const auto held = [&](std::size_t key, Time end) {
            return timed(animation::line(widened(values[key]), widened(values[key])), at(key), end,
                         {});
        };
        std::vector segments{held(low, at(low))};
        for (std::size_t key = low; key < high; ++key) {
            const glm::vec4 from = widened(values[key]);
            const glm::vec4 to = widened(values[key + 1]);
            const bool flips = part == Part::rotation && glm::dot(from, to) < 0;
            segments.push_back(timed(animation::line(from, flips ? -to : to), at(key), at(key + 1),
                                     track.stepped ? Time{} : at(key + 1) - at(key)));
        }
        segments.push_back(held(high, Time::max()));
        tracks_.push_back({bone, part, animation::Shape::cubic, is_global ? length : Time{},
                           std::move(segments)});
        return true;
    }

    const m2::Model& model_;
    std::size_t sequence_;
    std::vector<animation::Track> tracks_;
};

animation::Hierarchy hierarchy_of(const m2::Model& model) {
    constexpr std::uint32_t refusals =
        m2::Bone::own_translation | m2::Bone::own_rotation | m2::Bone::own_scale;
    std::vector<animation::Node> nodes;
    nodes.reserve(model.bones.size());
    for (const m2::Bone& bone : model.bones) {
        const bool turns = asset::axes::billboard_of(bone.flags) != model::Billboard::none;
        nodes.push_back({has_parent(model, nodes.size()) ? static_cast<std::uint32_t>(bone.parent)
                                                         : animation::no_parent,
                         bone.pivot, turns || (bone.flags & refusals) != 0});
    }
    return animation::Hierarchy{std::move(nodes)};
}

} // namespace

Bones::Bones(const m2::Model& model)
    : model_{model}, hierarchy_{hierarchy_of(model)}, clips_(model.sequences.size()) {}

const animation::PackedClip* Bones::clip_for(const Moment& moment) const {
    const std::optional<std::size_t> sequence = moment.keys();
    if (!sequence || *sequence >= clips_.size() || moment.clock() < Time{}) {
        return nullptr;
    }
    LazyClip& lazy = clips_[*sequence];
    std::call_once(lazy.once,
                   [&] { lazy.clip = Packer{model_, *sequence}.run(hierarchy_.nodes()); });
    return lazy.clip ? &*lazy.clip : nullptr;
}

void Bones::pose(const Moment& moment, const frame::Viewpoint* viewpoint,
                 std::vector<Mat4>& matrices) const {
    thread_local std::vector<glm::mat4> posed;
    posed.resize(model_.bones.size());
    const auto plainly = [&](std::size_t bone, const glm::mat4& parent,
                             const animation::Placing& own) {
        return bone_matrix(model_.bones[bone], parent, own, viewpoint);
    };
    if (const animation::PackedClip* clip = clip_for(moment)) {
        hierarchy_.pose({*clip, moment.timeline(), moment.clock()}, posed, plainly);
    } else {
        for (std::size_t i = 0; i < posed.size(); ++i) {
            const m2::Bone& bone = model_.bones[i];
            posed[i] = plainly(i, has_parent(model_, i) ? posed[bone.parent] : glm::mat4{1},
                               moment.placing(bone));
        }
    }
    for (const glm::mat4& matrix : posed) {
        matrices.push_back(core::plain(matrix));
    }
}

glm::mat4 Bones::matrix(std::size_t bone, const Moment& moment) const {
    const animation::PackedClip* clip = clip_for(moment);
    if (clip == nullptr || bone >= model_.bones.size()) {
        return moment.matrix(bone);
    }
    return hierarchy_.matrix(
        bone, {*clip, moment.timeline(), moment.clock()},
        [&](std::size_t link, const glm::mat4& parent, const animation::Placing& own) {
            return bone_matrix(model_.bones[link], parent, own, nullptr);
        });
}

} // namespace diorama::wow
