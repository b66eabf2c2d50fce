#include "ecstatica/play/theatre.hpp"

#include "ecstatica/play/game.hpp"
#include "ecstatica/play/troupe_draw.hpp"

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

/// The index of what falls due when a limit has been passed, in place of that of a happening.
constexpr std::size_t limit_warning = SIZE_MAX;

Time time_of(std::int64_t ticks, const Library& library) {
    return Time{ticks * 1'000'000 / library.ticks_a_second()};
}

glm::vec3 on_stage(Vector place) {
    return core::transform_point(to_stage, place);
}

class Performance final : public stage::Instance {
public:
    Performance(const Theatre& theatre, std::size_t actor) : theatre_{theatre}, actor_{actor} {}

    void play(const stage::Playback& playback, Time now) override {
        const Library& library = theatre_.library;
        const auto [table, id] = playback.sequence ? theatre_.sequences[*playback.sequence]
                                                   : std::pair{Table::actor, -1};
        // Only one action follows on from another. Anything else starts with a new cast.
        if (table != Table::action || playing_ != Table::action || playback.in_place || in_place_) {
            troupe_.emplace(library);
            if (table != Table::scene && actor_ < theatre_.actors.size()) {
                troupe_->add(theatre_.actors[actor_]);
            }
        }
        playing_ = table;
        in_place_ = playback.in_place;
        sequence_ = playback.sequence;
        began_ = now;
        ticks_ = 0;

        troupe_->blocked = playback.offset > Time{};
        if (table == Table::scene) {
            troupe_->start(library.scenes.at(id), id, playback.loop);
        } else if (table == Table::action && !troupe_->performers().empty()) {
            troupe_->start(troupe_->performers().front(), &library.actions.at(id), playback.loop);
        }
        troupe_->solve();
        for (std::int64_t tick = 1;
             time_of(tick, library) <= std::min(playback.offset, longest_seek); ++tick) {
            troupe_->tick();
        }
        troupe_->blocked = false;
        sought_too_far_ = playback.offset > longest_seek;
    }

    std::optional<std::size_t> sequence() const override { return sequence_; }

    void gather(Time until, std::vector<stage::Due>& dues) override {
        due_.clear();
        for (;; ++ticks_) {
            for (Happening& happening : troupe_->happenings) {
                dues.push_back(
                    {.time = began_ + time_of(ticks_, theatre_.library), .index = due_.size()});
                due_.push_back(std::move(happening));
            }
            troupe_->happenings.clear();
            if (began_ + time_of(ticks_ + 1, theatre_.library) > until) {
                break;
            }
            troupe_->tick();
        }
        const auto is_over = [](const Performer& one) { return one.thing.over_limit; };
        if (!warned_ && (sought_too_far_ || std::ranges::any_of(troupe_->performers(), is_over))) {
            warned_ = true;
            dues.push_back({.time = until, .index = limit_warning});
        }
    }

    void fire(const stage::Due& due, stage::Host& host) override {
        if (due.index == limit_warning) {
            return host.loader().warnings().add(core::warning(
                "actor-limit", {theatre_.info().file},
                sought_too_far_ ? "a seek goes no further than one hour"
                                : "it has too many actors, parts, points, faces or spawned "
                                  "actions; the rest are left out"));
        }
        if (!host.shown()) {
            return;
        }
        const Happening& happening = due_[due.index];
        const Vec3 position =
            plain(core::transform_point(host.at(due.time), on_stage(happening.position) - drift()));
        host.report({.family = happening.family,
                     .id = happening.id,
                     .node = happening.node,
                     .position = position,
                     .resolved = happening.resolved});
        if (happening.sample != nullptr) {
            host.play({.sound = happening.sample->sound,
                       .position = position,
                       .volume = happening.sample->volume});
        }
    }

    void draw(const stage::Drawing& drawing, stage::ViewBuilder& view) const override {
        if (!drawing.ended) {
            ecstatica::draw(*troupe_, theatre_.appearance, drawing.transform * held_back(), view);
        }
    }

    stage::Socket socket(std::size_t index, Time /*time*/,
                         const stage::Viewpoint* /*viewpoint*/) const override {
        for (const Part& part : lead_parts()) {
            if (part.id == static_cast<int>(index)) {
                return {held_back() * frame_of(part) *
                        glm::mat4{glm::transpose(glm::mat3{to_stage})}};
            }
        }
        return {.visible = false};
    }

    std::vector<NodePosition> pose(Time /*time*/) const override {
        std::vector<NodePosition> positions;
        for (const Part& part : lead_parts()) {
            if (part.id >= 0) {
                positions.push_back({part.id, plain(on_stage(part.middle) - drift()),
                                     part.parent < 0 ? -1 : lead_parts()[part.parent].id});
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
        const auto& [position, turn, zoom] = theatre_.library.cameras[index];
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
        return in_place_ && !troupe_->performers().empty()
                   ? on_stage(troupe_->performers().front().thing.space.origin) * glm::vec3{1, 1, 0}
                   : glm::vec3{0};
    }

private:
    glm::mat4 held_back() const {
        glm::mat4 matrix = to_stage;
        matrix[3] -= glm::vec4{drift(), 0};
        return matrix;
    }

    std::span<const Part> lead_parts() const {
        return troupe_->performers().empty() ? std::span<const Part>{}
                                             : troupe_->performers().front().thing.parts;
    }

    const Theatre& theatre_;
    std::size_t actor_;
    std::optional<Troupe> troupe_;
    Table playing_ = Table::actor;
    bool in_place_ = false;
    bool sought_too_far_ = false;
    bool warned_ = false;
    std::optional<std::size_t> sequence_;
    Time began_{};
    std::int64_t ticks_ = 0;
    std::vector<Happening> due_;
};

/// An idle action of its repertoire, or else any of them. -1 when it has none.
int typical_action(const Library& library, int actor) {
    int repertoire = -1;
    for (const Event& event : library.actors.at(actor).events) {
        repertoire = event.kind == Class::actor_rep ? event.a() : repertoire;
    }
    const auto found = library.repertoires.find(repertoire);
    if (found == library.repertoires.end() || found->second.empty()) {
        return -1;
    }
    const auto idle = found->second.lower_bound(first_idle_slot);
    return (idle != found->second.end() && idle->first <= last_idle_slot ? idle
                                                                         : found->second.begin())
        ->second;
}

/// The largest actor, as many times as the largest scene has scripts. Each of an actor's events
/// adds at most one part, point or face.
stage::Footprint footprint_of(const Library& library) {
    std::size_t events = 0;
    std::size_t cast = 1;
    for (const auto& [id, actor] : library.actors) {
        events = std::max(events, actor.events.size());
    }
    for (const auto& [id, scene] : library.scenes) {
        cast = std::max(cast, scene.scripts.size());
    }
    return {cast * (sizeof(Performer) + events * sizeof(Part))};
}

} // namespace

Theatre::Theatre(const Fant& fant, const vfs::File& file, stage::Loader& loader,
                 std::vector<std::string>& used)
    : library{gather_library(fant, file, loader, used)}, appearance{library, loader, used},
      description{.file = file.name, .to_stage = plain(to_stage), .map_units = map_units},
      memory{footprint_of(library)} {
    std::map<int, std::size_t> sequence_of_action;
    for (const auto& [table, id] : library.order) {
        if (table == Table::actor) {
            actors.push_back(id);
            description.actors.push_back({library.name(table, id)});
            continue;
        }
        const bool is_action = table == Table::action;
        if (is_action) {
            sequence_of_action[id] = sequences.size();
        }
        sequences.emplace_back(table, id);
        description.sequences.push_back(
            {library.name(table, id),
             time_of(is_action ? library.actions.at(id).ticks : library.scenes.at(id).ticks(),
                     library),
             is_action && library.actions.at(id).has(Action::loops)});
    }
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const auto typical = sequence_of_action.find(typical_action(library, actors[i]));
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
    for (int id = 0; id < std::ssize(library.names(Table::part)); ++id) {
        description.sockets.push_back(library.name(Table::part, id));
    }
    for (std::size_t i = 0; i < library.cameras.size(); ++i) {
        description.cameras.push_back(fmt::format("Camera {}", i));
    }
}

float Theatre::move_speed(std::size_t sequence, const stage::Setup& setup) const {
    const Time pass = std::min(description.sequences[sequence].duration, longest_seek);
    Performance trial{*this, setup.actor};
    trial.play({.sequence = sequence, .in_place = true}, {});
    std::vector<stage::Due> unheard;
    trial.gather(pass, unheard);
    return pass > Time{} ? glm::length(trial.drift()) / core::to_seconds(pass) : 0;
}

std::unique_ptr<stage::Instance> Theatre::instantiate(const stage::Setup& setup) const {
    return std::make_unique<Performance>(*this, setup.actor);
}

} // namespace diorama::ecstatica
