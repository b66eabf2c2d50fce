#include "games/ecstatica/play/fant_asset.hpp"

#include "games/ecstatica/play/gather.hpp"
#include "games/ecstatica/play/simulation_draw.hpp"

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <numeric>

namespace diorama::ecstatica {
namespace {

using core::plain;

/// The hero is then as tall as the people in a map.
constexpr float map_units = 0.1F;

constexpr int first_idle_slot = 17;
constexpr int last_idle_slot = 22;

/// A seek further than this is cut short, since it is played through.
constexpr Time longest_seek = std::chrono::hours{1};

/// The index of the event that is scheduled when a limit has been passed.
constexpr std::size_t limit_warning = SIZE_MAX;

Time time_of(std::int64_t ticks, const Catalogue& catalogue) {
    return Time{ticks * 1'000'000 / catalogue.ticks_a_second()};
}

glm::vec3 on_stage(Vector place) {
    return core::transform_point(to_stage, place);
}

class ActorInstance final : public asset::Instance {
public:
    ActorInstance(const FantAsset& asset, std::size_t actor) : asset_{asset}, actor_{actor} {}

    void play(const asset::Playback& playback, Time now) override {
        const Catalogue& catalogue = asset_.catalogue;
        const auto [table, id] =
            playback.sequence ? asset_.sequences[*playback.sequence] : std::pair{Table::actor, -1};
        // Only one action follows on from another. Anything else starts with a new cast.
        if (table != Table::action || playing_ != Table::action || playback.in_place || in_place_) {
            simulation_.emplace(catalogue);
            if (table != Table::scene && actor_ < asset_.actors.size()) {
                simulation_->add(asset_.actors[actor_]);
            }
        }
        playing_ = table;
        in_place_ = playback.in_place;
        sequence_ = playback.sequence;
        began_ = now;
        ticks_ = 0;

        simulation_->blocked = playback.offset > Time{};
        if (table == Table::scene) {
            simulation_->start(catalogue.scenes.at(id), id, playback.loop);
        } else if (table == Table::action && !simulation_->performers().empty()) {
            simulation_->start(simulation_->performers().front(), &catalogue.actions.at(id),
                               playback.loop);
        }
        simulation_->solve();
        for (std::int64_t tick = 1;
             time_of(tick, catalogue) <= std::min(playback.offset, longest_seek); ++tick) {
            simulation_->tick();
        }
        simulation_->blocked = false;
        sought_too_far_ = playback.offset > longest_seek;
    }

    std::optional<std::size_t> sequence() const override { return sequence_; }

    void collect_events(Time until, std::vector<asset::ScheduledEvent>& scheduled) override {
        scheduled_events_.clear();
        for (;; ++ticks_) {
            for (GameEvent& game_event : simulation_->game_events) {
                scheduled.push_back({.time = began_ + time_of(ticks_, asset_.catalogue),
                                     .index = scheduled_events_.size()});
                scheduled_events_.push_back(std::move(game_event));
            }
            simulation_->game_events.clear();
            if (began_ + time_of(ticks_ + 1, asset_.catalogue) > until) {
                break;
            }
            simulation_->tick();
        }
        const auto is_over = [](const Performer& one) { return one.thing.over_limit; };
        if (!warned_ &&
            (sought_too_far_ || std::ranges::any_of(simulation_->performers(), is_over))) {
            warned_ = true;
            scheduled.push_back({.time = until, .index = limit_warning});
        }
    }

    void dispatch(const asset::ScheduledEvent& scheduled_event,
                  asset::EventContext& context) override {
        if (scheduled_event.index == limit_warning) {
            return context.loader().warnings().add(core::warning(
                "actor-limit", {asset_.info().file},
                sought_too_far_ ? "a seek goes no further than one hour"
                                : "it has too many actors, parts, points, faces or spawned "
                                  "actions; the rest are left out"));
        }
        if (!context.shown()) {
            return;
        }
        const GameEvent& game_event = scheduled_events_[scheduled_event.index];
        const Vec3 position = plain(core::transform_point(context.at(scheduled_event.time),
                                                          on_stage(game_event.position) - drift()));
        context.report({.family = game_event.family,
                        .id = game_event.id,
                        .node = game_event.node,
                        .position = position,
                        .resolved = game_event.resolved});
        if (game_event.sample != nullptr) {
            context.play({.sound = game_event.sample->sound,
                          .position = position,
                          .volume = game_event.sample->volume});
        }
    }

    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const override {
        if (!drawing.ended) {
            ecstatica::draw(*simulation_, asset_.appearance, drawing.transform * held_back(), view);
        }
    }

    asset::Socket socket(std::size_t index, Time /*time*/,
                         const frame::Viewpoint* /*viewpoint*/) const override {
        for (const Part& part : lead_parts()) {
            if (part.id == static_cast<int>(index)) {
                return {socket_of(part)};
            }
        }
        return {.visible = false};
    }

    std::vector<NodePosition> pose(Time /*time*/) const override {
        std::vector<NodePosition> positions;
        for (const Part& part : lead_parts()) {
            if (part.id >= 0) {
                const auto index = static_cast<std::size_t>(part.id);
                const std::vector<std::string>& names = asset_.info().sockets;
                const glm::vec3 middle = on_stage(part.middle) - drift();
                glm::mat4 frame = socket_of(part);
                frame[3] = glm::vec4{middle, 1};
                positions.push_back({.id = part.id,
                                     .position = plain(middle),
                                     .parent = part.parent < 0 ? -1 : lead_parts()[part.parent].id,
                                     .name = index < names.size() ? names[index] : "",
                                     .transform = plain(frame)});
            }
        }
        std::ranges::sort(positions, {}, &NodePosition::id);
        return positions;
    }

    Camera camera(std::size_t index, Time /*time*/, float /*aspect*/) const override {
        // At 320 x 200 the picture is 100 pixels from its middle to its top, and they are 7/8
        // square.
        constexpr float half_height = 100 * 4 * 8.0F / 7;
        constexpr int looks_ahead = 2048;
        const auto& [position, turn, zoom] = asset_.catalogue.cameras[index];
        const Matrix view = about_z(turn[2]) * about_x(turn[0]) * about_y(turn[1]);
        const Vector eye{position[0], position[1], position[2]};
        return {.eye = plain(on_stage(eye)),
                .target = plain(on_stage(eye + view.rows[2] * looks_ahead / one)),
                .up = plain(on_stage(-view.rows[1])),
                .fov_degrees = 2 * std::atan(half_height / std::max<float>(zoom, 1)) /
                               core::radians_per_degree};
    }

    /// How far over the floor its actor has walked off, when it is to stay in place.
    glm::vec3 drift() const {
        return in_place_ && !simulation_->performers().empty()
                   ? on_stage(simulation_->performers().front().thing.space.origin) *
                         glm::vec3{1, 1, 0}
                   : glm::vec3{0};
    }

private:
    glm::mat4 held_back() const {
        glm::mat4 matrix = to_stage;
        matrix[3] -= glm::vec4{drift(), 0};
        return matrix;
    }

    glm::mat4 socket_of(const Part& part) const {
        return held_back() * frame_of(part) * glm::mat4{glm::transpose(glm::mat3{to_stage})};
    }

    std::span<const Part> lead_parts() const {
        return simulation_->performers().empty() ? std::span<const Part>{}
                                                 : simulation_->performers().front().thing.parts;
    }

    const FantAsset& asset_;
    std::size_t actor_;
    std::optional<Simulation> simulation_;
    Table playing_ = Table::actor;
    bool in_place_ = false;
    bool sought_too_far_ = false;
    bool warned_ = false;
    std::optional<std::size_t> sequence_;
    Time began_{};
    std::int64_t ticks_ = 0;
    std::vector<GameEvent> scheduled_events_;
};

/// An idle action of its repertoire, or else any of them. -1 when it has none.
int typical_action(const Catalogue& catalogue, int actor) {
    int repertoire = -1;
    for (const Event& event : catalogue.actors.at(actor).events) {
        repertoire = event.kind == Class::actor_rep ? event.a() : repertoire;
    }
    const auto found = catalogue.repertoires.find(repertoire);
    if (found == catalogue.repertoires.end() || found->second.empty()) {
        return -1;
    }
    const auto idle = found->second.lower_bound(first_idle_slot);
    return (idle != found->second.end() && idle->first <= last_idle_slot ? idle
                                                                         : found->second.begin())
        ->second;
}

/// The largest actor, as many times as the largest scene has scripts. Each of an actor's events
/// adds at most one part, point or face.
asset::Footprint footprint_of(const Catalogue& catalogue) {
    std::size_t events = 0;
    std::size_t cast = 1;
    for (const auto& [id, actor] : catalogue.actors) {
        events = std::max(events, actor.events.size());
    }
    for (const auto& [id, scene] : catalogue.scenes) {
        cast = std::max(cast, scene.scripts.size());
    }
    return {cast * (sizeof(Performer) + events * sizeof(Part))};
}

} // namespace

FantAsset::FantAsset(const Fant& fant, const vfs::File& file, asset::Loader& loader,
                     std::vector<std::string>& used)
    : catalogue{gather_catalogue(fant, file, loader, used)}, appearance{catalogue, loader, used},
      description{.file = file.name, .to_stage = plain(to_stage), .map_units = map_units},
      memory{footprint_of(catalogue)} {
    std::map<int, std::size_t> sequence_of_action;
    for (const auto& [table, id] : catalogue.order) {
        if (table == Table::actor) {
            actors.push_back(id);
            description.actors.push_back({catalogue.name(table, id)});
            continue;
        }
        const bool is_action = table == Table::action;
        if (is_action) {
            sequence_of_action[id] = sequences.size();
        }
        sequences.emplace_back(table, id);
        description.sequences.push_back(
            {catalogue.name(table, id),
             time_of(is_action ? catalogue.actions.at(id).ticks : catalogue.scenes.at(id).ticks(),
                     catalogue),
             is_action && catalogue.actions.at(id).has(Action::loops)});
    }
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const auto typical = sequence_of_action.find(typical_action(catalogue, actors[i]));
        if (typical != sequence_of_action.end()) {
            description.actors[i].typical_sequence = typical->second;
        }
    }
    description.showcase.resize(sequences.size());
    std::iota(description.showcase.begin(), description.showcase.end(), 0);
    // A file with no action or scene of its own shows its first actor doing what it does most.
    if (fant.events(StreamKind::actions).empty() && fant.events(StreamKind::scenes).empty() &&
        !actors.empty()) {
        std::ranges::stable_partition(description.showcase, [&](std::size_t i) {
            return description.actors[0].typical_sequence == i;
        });
    }
    for (int id = 0; id < std::ssize(catalogue.names(Table::part)); ++id) {
        description.sockets.push_back(catalogue.name(Table::part, id));
    }
    for (std::size_t i = 0; i < catalogue.cameras.size(); ++i) {
        description.cameras.push_back(fmt::format("Camera {}", i));
    }
}

std::vector<std::string> FantAsset::choices(const asset::Variant& variant) const {
    std::vector<std::string> names;
    if (&variant == &actor_variant) {
        std::ranges::transform(description.actors, std::back_inserter(names), &Figure::name);
    }
    return names;
}

std::optional<std::size_t> FantAsset::typical_sequence(const asset::Setup& setup) const {
    const std::size_t actor = setup.choice(actor_variant).value_or(0);
    // Unless an actor is chosen, a file plays what it holds itself.
    const bool has_own = setup.has_choice(actor_variant) && actor < actors.size() &&
                         description.actors[actor].typical_sequence;
    return has_own ? description.actors[actor].typical_sequence : Asset::typical_sequence(setup);
}

float FantAsset::move_speed(std::size_t sequence, const asset::Setup& setup) const {
    const Time pass = std::min(description.sequences[sequence].duration, longest_seek);
    ActorInstance trial{*this, setup.choice(actor_variant).value_or(0)};
    trial.play({.sequence = sequence, .in_place = true}, {});
    std::vector<asset::ScheduledEvent> unheard;
    trial.collect_events(pass, unheard);
    return pass > Time{} ? glm::length(trial.drift()) / core::to_seconds(pass) : 0;
}

std::unique_ptr<asset::Instance> FantAsset::instantiate(const asset::Setup& setup) const {
    return std::make_unique<ActorInstance>(*this, setup.choice(actor_variant).value_or(0));
}

} // namespace diorama::ecstatica
