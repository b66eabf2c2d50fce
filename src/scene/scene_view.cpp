// Drawing a scene into a view.
#include "scene/scene.hpp"

#include "asset/loader.hpp"
#include "frame/view_builder.hpp"
#include "scene/partition.hpp"

#include <algorithm>

namespace diorama::scene {
namespace {

struct Placed {
    const asset::Instance* instance = nullptr; ///< Null for one that is not drawn here.
    InstanceId origin = InstanceId::none;
    int depth = 0;
    asset::Drawing drawing;
    glm::vec4 tint{1};
    bool casts_shadows = true;
    bool shown = false;
    std::optional<frame::DrawCounts> counts;
};

/// The farthest comes first, and then the one that was added first.
struct Turn {
    float nearness = 0;
    std::uint32_t index = 0;

    bool operator<(const Turn& other) const {
        return nearness != other.nearness ? nearness < other.nearness : index < other.index;
    }
};

/// A scene's instances, but for its buildings, in drawing order. It keeps its memory between
/// frames.
class Crowd {
public:
    void locate(const std::deque<SceneNode*>& nodes, Time now, const frame::ViewBuilder& view,
                KeptPoses* poses, const core::Workers& workers) {
        placed_.resize(nodes.size());
        turns_.resize(nodes.size());
        for_each_node(nodes, workers, [&](std::size_t i, const SceneNode& node) {
            Placed& one = placed_[i];
            const bool wanted = (node.role == SceneNode::Role::added || view.wants_effects()) &&
                                node.instance->cell_graph() == nullptr;
            one.instance = wanted ? node.instance.get() : nullptr;
            one.origin = node.origin;
            one.depth = node.depth;
            const asset::Socket place = node.locate(now, &view.viewpoint());
            const Time time = node.clock.local(now);
            one.drawing = {time, place.transform, time >= node.ends};
            one.drawing.parameters = node.parameters;
            one.casts_shadows = node.casts_shadows;
            one.tint = node.inherited_tint();
            one.shown = wanted && place.visible && one.tint.a > 0;
            if (const auto box = one.shown ? node.instance->bounds(time) : std::nullopt) {
                one.drawing.in_sight = view.may_see(collision::transformed(*box, place.transform));
            }
            one.drawing.kept_pose = poses ? &(*poses)[i] : nullptr;
            one.counts = one.shown
                             ? node.instance->count_draw_data(one.drawing, view.wants_effects())
                             : frame::DrawCounts{};
            turns_[i] = {-view.viewpoint().depth_of(place.transform[3]),
                         static_cast<std::uint32_t>(i)};
        });
        std::sort(turns_.begin(), turns_.end());
    }

    /// The view is the same however many threads fill it.
    void draw(frame::ViewBuilder& view, const VisibleSets& visible_sets,
              const core::Workers& workers) {
        const Partition partition{turns_.size(), workers};
        if (partition.count() < 2) {
            draw_some(turns_, view, visible_sets);
            return;
        }
        const auto share = [&](std::size_t i) {
            return std::span{turns_}.subspan(partition.begin(i),
                                             partition.end(i) - partition.begin(i));
        };
        const bool can_reserve =
            std::ranges::all_of(placed_, [](const Placed& one) { return one.counts.has_value(); });
        starts_.clear();
        for (std::size_t i = 0; can_reserve && i < partition.count(); ++i) {
            starts_.push_back(view.reserve(counts_of(share(i))));
        }
        views_.resize(partition.count() - 1);
        partition.run([&](std::size_t i) {
            if (can_reserve) {
                frame::ViewBuilder builder{view, starts_[i], i == 0 ? nullptr : &views_[i - 1]};
                draw_some(share(i), builder, visible_sets);
            } else if (i == 0) {
                draw_some(share(i), view, visible_sets);
            } else {
                frame::ViewBuilder builder{view, views_[i - 1]};
                draw_some(share(i), builder, visible_sets);
            }
        });
        std::ranges::for_each(views_, [&](const View& own) { view.take_in(own, can_reserve); });
    }

private:
    frame::DrawCounts counts_of(std::span<const Turn> turns) const {
        frame::DrawCounts sum;
        for (const Turn& turn : turns) {
            const frame::DrawCounts own = placed_[turn.index].counts.value_or(frame::DrawCounts{});
            sum.bones += own.bones;
            sum.sprites += own.sprites;
        }
        return sum;
    }

    void draw_some(std::span<const Turn> turns, frame::ViewBuilder& view,
                   const VisibleSets& visible_sets) const {
        for (std::size_t i = 0; i < turns.size(); ++i) {
            core::prefetch(&placed_[turns[std::min(i + 2, turns.size() - 1)].index],
                           sizeof(Placed));
            core::prefetch(placed_[turns[std::min(i + 1, turns.size() - 1)].index].instance,
                           usual_instance_bytes);
            const Placed& one = placed_[turns[i].index];
            if (one.instance == nullptr) {
                continue;
            }
            view.begin(one.origin, one.depth, one.tint,
                       visible_sets.light_at(one.drawing.transform[3]));
            if (!one.casts_shadows) {
                view.forbid_shadows();
            }
            if (one.shown) {
                one.instance->draw(one.drawing, view);
            } else {
                view.skip({.kind = "instance"}, "the instance is hidden");
            }
        }
    }

    std::vector<Placed> placed_;
    std::vector<Turn> turns_;
    std::vector<frame::DrawCounts> starts_;
    std::vector<View> views_;
};

} // namespace

void Scene::draw(frame::ViewBuilder& view, KeptPoses* poses) const {
    if (poses != nullptr) {
        poses->resize(in_order_.size());
    }
    for (const auto& [id, box] : shadow_lights) {
        if (const SceneNode* light = find(id); light != nullptr && light->tint.r > 0) {
            view.add_shadow_reach(
                collision::transformed(box, light->locate(now_, &view.viewpoint()).transform));
        }
    }
    const VisibleSets visible_sets = world_.draw(view);
    if (!visible_sets.empty()) {
        view.cull_by([&visible_sets](const core::Bounds& box) { return visible_sets.sees(box); });
    }
    thread_local Crowd crowd;
    crowd.locate(in_order_, now_, view, poses, loader_.workers());
    crowd.draw(view, visible_sets, loader_.workers());
    if (view.wants_effects()) {
        for (const LiveEffect& live : effects_) {
            view.begin(live.origin, live.depth, glm::vec4{1});
            live.effect->draw(live.clock.local(now_), view);
        }
    }
    view.cull_by({});
}

} // namespace diorama::scene
