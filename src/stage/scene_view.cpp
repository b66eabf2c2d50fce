// Drawing a scene into a view.
#include "stage/scene.hpp"

#include "stage/loader.hpp"
#include "stage/sharing.hpp"
#include "stage/view_builder.hpp"

#include <algorithm>

namespace diorama::stage {
namespace {

struct Placed {
    const Instance* instance = nullptr; ///< Null for one that is not drawn here.
    InstanceId origin = InstanceId::none;
    int depth = 0;
    Drawing drawing;
    glm::vec4 tint{1};
    bool shown = false;
    std::optional<Bulk> bulk;
};

/// The farthest comes first, and then the one that was added first.
struct Turn {
    float nearness = 0;
    std::uint32_t index = 0;

    bool operator<(const Turn& other) const {
        return nearness != other.nearness ? nearness < other.nearness : index < other.index;
    }
};

/// A scene's instances, but for its places, in drawing order. It keeps its memory between frames.
class Crowd {
public:
    void locate(const std::deque<Actor*>& actors, Time now, const ViewBuilder& view,
                const core::Workers& workers) {
        placed_.resize(actors.size());
        turns_.resize(actors.size());
        for_each_actor(actors, workers, [&](std::size_t i, const Actor& actor) {
            Placed& one = placed_[i];
            const bool wanted = (actor.role == Actor::Role::added || view.wants_effects()) &&
                                actor.instance->place() == nullptr;
            one.instance = wanted ? actor.instance.get() : nullptr;
            one.origin = actor.origin;
            one.depth = actor.depth;
            const Socket place = actor.locate(now, &view.viewpoint());
            const Time time = actor.clock.local(now);
            one.drawing = {time, place.transform, time >= actor.ends};
            one.tint = actor.inherited_tint();
            one.shown = wanted && place.visible && one.tint.a > 0;
            one.bulk = one.shown ? actor.instance->bulk(time, view.wants_effects()) : Bulk{};
            turns_[i] = {-view.viewpoint().depth_of(place.transform[3]),
                         static_cast<std::uint32_t>(i)};
        });
        std::sort(turns_.begin(), turns_.end());
    }

    /// The view is the same however many threads fill it.
    void draw(ViewBuilder& view, const Sights& sights, const core::Workers& workers) {
        const Shares shares{turns_.size(), workers};
        if (shares.count() < 2 || !sights.empty() ||
            !std::ranges::all_of(placed_, [](const Placed& one) { return one.bulk.has_value(); })) {
            draw_some(turns_, view, sights);
            return;
        }
        const auto share = [&](std::size_t i) {
            return std::span{turns_}.subspan(shares.begin(i), shares.end(i) - shares.begin(i));
        };
        starts_.resize(shares.count());
        views_.resize(shares.count() - 1);
        for (std::size_t i = 0; i < shares.count(); ++i) {
            Bulk sum;
            for (const Turn& turn : share(i)) {
                sum.bones += placed_[turn.index].bulk->bones;
                sum.sprites += placed_[turn.index].bulk->sprites;
            }
            starts_[i] = view.reserve(sum);
        }
        shares.run([&](std::size_t i) {
            ViewBuilder builder{view, starts_[i], i == 0 ? nullptr : &views_[i - 1]};
            draw_some(share(i), builder, sights);
        });
        std::ranges::for_each(views_, [&](const View& own) { view.take_in(own); });
    }

private:
    void draw_some(std::span<const Turn> turns, ViewBuilder& view, const Sights& sights) const {
        for (std::size_t i = 0; i < turns.size(); ++i) {
            core::prefetch(&placed_[turns[std::min(i + 2, turns.size() - 1)].index],
                           sizeof(Placed));
            core::prefetch(placed_[turns[std::min(i + 1, turns.size() - 1)].index].instance,
                           usual_instance_bytes);
            const Placed& one = placed_[turns[i].index];
            if (one.instance == nullptr) {
                continue;
            }
            view.begin(one.origin, one.depth, one.tint, sights.light_at(one.drawing.transform[3]));
            if (one.shown) {
                one.instance->draw(one.drawing, view);
            } else {
                view.skip({.kind = "instance"}, "the instance is hidden");
            }
        }
    }

    std::vector<Placed> placed_;
    std::vector<Turn> turns_;
    std::vector<Bulk> starts_;
    std::vector<View> views_;
};

} // namespace

void Scene::draw(ViewBuilder& view) const {
    const Sights sights = world_.draw(view);
    if (!sights.empty()) {
        view.cull_by([&sights](const core::Bounds& box) { return sights.sees(box); });
    }
    thread_local Crowd crowd;
    crowd.locate(everyone_, now_, view, loader_.workers());
    crowd.draw(view, sights, loader_.workers());
    if (view.wants_effects()) {
        for (const Marked& marked : marks_) {
            view.begin(marked.origin, marked.depth, glm::vec4{1});
            marked.mark->draw(marked.clock.local(now_), view);
        }
    }
    view.cull_by({});
}

} // namespace diorama::stage
