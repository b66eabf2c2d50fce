// Drawing a scene into a view.
#include "stage/scene.hpp"

#include "stage/view_builder.hpp"

#include <algorithm>

namespace diorama::stage {
namespace {

struct Placed {
    float depth; ///< Along the line of sight.
    const Actor* actor;
    Socket place;
};

bool is_farther(const Placed& a, const Placed& b) {
    return a.depth != b.depth ? a.depth > b.depth : a.actor->id < b.actor->id;
}

} // namespace

void Scene::draw(ViewBuilder& view) const {
    const Viewpoint& viewpoint = view.viewpoint();
    const Sights sights = world_.draw(view);
    if (!sights.empty()) {
        view.cull_by([&sights](const core::Bounds& box) { return sights.sees(box); });
    }
    thread_local std::vector<Placed> placed;
    placed.clear();
    for (const auto& [id, actor] : actors_) {
        if ((actor.role == Actor::Role::added || view.wants_effects()) &&
            actor.instance->place() == nullptr) {
            const Socket place = actor.locate(now_, &viewpoint);
            placed.push_back({viewpoint.depth_of(place.transform[3]), &actor, place});
        }
    }
    std::ranges::sort(placed, is_farther);

    for (const auto& [depth, actor, place] : placed) {
        const glm::vec4 tint = actor->inherited_tint();
        view.begin(actor->origin, actor->depth, tint, sights.light_at(place.transform[3]));
        if (place.visible && tint.a > 0) {
            const Time time = actor->clock.local(now_);
            actor->instance->draw({time, place.transform, time >= actor->ends}, view);
        } else {
            view.skip({.kind = "instance"}, "the instance is hidden");
        }
    }
    if (view.wants_effects()) {
        for (const Marked& marked : marks_) {
            view.begin(marked.origin, marked.depth, glm::vec4{1});
            marked.mark->draw(marked.clock.local(now_), view);
        }
    }
    view.cull_by({});
}

} // namespace diorama::stage
