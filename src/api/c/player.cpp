// Opening a player, asking about it, and its clock.
#include "api/c/player.hpp"

#include "api/c/requests.hpp"
#include "api/games.hpp"
#include "audio/hearing.hpp"
#include "inspect/reports.hpp"

#include <cstring>

using namespace diorama;
using namespace diorama::c_api;
using preview::Player;

namespace {

double milliseconds(Time time) {
    return std::chrono::duration<double, std::milli>{time}.count();
}

std::int32_t index_or_none(std::optional<std::size_t> index) {
    return index ? static_cast<std::int32_t>(*index) : -1;
}

Json choices_of(const Player& player) {
    const asset::Director& director = player.preview().director();
    Json sequences = Json::array();
    for (const Sequence& sequence : director.model().sequences) {
        sequences.push_back({{"name", sequence.name},
                             {"duration_ms", core::json_of(sequence.duration)},
                             {"loops", sequence.loops}});
    }
    Json variants = Json::object();
    for (const asset::Variant* variant : api::games().variants()) {
        if (const std::vector<std::string> choices = director.choices(*variant); !choices.empty()) {
            variants[std::string{variant->name}] = choices;
        }
    }
    return {{"sequences", sequences},
            {"cameras", director.cameras()},
            {"variants", variants},
            {"has_team_color", player.has_team_color()}};
}

diorama_player_state state_of(Player& player) {
    const preview::Timeline& timeline = player.timeline();
    const auto [eye, target, up, fov_degrees, near_clip, far_clip] = player.camera();
    return {.sequence = index_or_none(player.sequence()),
            .time_ms = milliseconds(timeline.time()),
            .position_ms = milliseconds(std::min(timeline.position(), timeline.last())),
            .length_ms = milliseconds(timeline.last()),
            .has_ended = timeline.is_over() && !player.controls.repeat ? 1 : 0,
            .own_camera = index_or_none(player.own_camera()),
            .camera = {{eye.x, eye.y, eye.z}, {target.x, target.y, target.z}, fov_degrees}};
}

diorama_sound sound_of(const SoundCue& cue, const audio::Head& head) {
    const glm::vec2 gains = audio::gains_of(cue, head);
    return {.name = cue.sound ? cue.sound->name.c_str() : "",
            .bytes = cue.sound ? cue.sound->bytes.data() : nullptr,
            .byte_count = cue.sound ? cue.sound->bytes.size() : 0,
            .delay_ms = static_cast<float>(milliseconds(cue.time)),
            .left_gain = gains.x,
            .right_gain = gains.y,
            .pitch = audio::pitch_of(cue),
            .loops = cue.loops ? 1 : 0,
            .channel = cue.channel};
}

} // namespace

diorama_error* diorama_player_open(const diorama_input* input, const diorama_view* view,
                                   const diorama_player_options* options, diorama_player** player) {
    clear(player);
    return guarded([&]() -> Result<> {
        DIORAMA_TRY(require(static_cast<void*>(player), "player"));
        const Result<Job> job = job_of(input, view);
        DIORAMA_TRY(job);
        const Result<diorama_player_options> given = whole(options, "options");
        DIORAMA_TRY(given);
        if (job->request.picture.plan || !job->request.play.save.empty()) {
            return misuse("a player takes neither \"plan\" nor \"save\"");
        }
        Result<std::unique_ptr<Player>> opened = Player::open(job->request, given->still != 0);
        DIORAMA_TRY(opened);
        *player = new diorama_player{*std::move(opened), job->warnings};
        return {};
    });
}

void diorama_player_free(diorama_player* player) {
    delete player;
}

diorama_error* diorama_player_describe(diorama_player* player, char** report) {
    clear(report);
    return with_player(player, [&](Player& own) -> Result<> {
        std::vector<Diagnostic> warnings = player->notes;
        std::ranges::copy(own.warnings(), std::back_inserter(warnings));
        Json json = choices_of(own);
        json["diagnostics"] = inspect::report_of(warnings);
        give_report(json, report);
        return {};
    });
}

diorama_error* diorama_player_get_state(diorama_player* player, diorama_player_state* state) {
    return with_player(player, [&](Player& own) -> Result<> {
        DIORAMA_TRY(require(state, "state"));
        DIORAMA_TRY(check_size(state->size, "state"));
        diorama_player_state now = state_of(own);
        now.size = state->size;
        std::memcpy(state, &now, std::min(now.size, sizeof now));
        return {};
    });
}

diorama_error* diorama_player_play(diorama_player* player, const char* sequence,
                                   const diorama_player_options* options) {
    return with_player(player, [&](Player& own) {
        return whole(options, "options").and_then([&](const diorama_player_options& given) {
            return own.play(text_or_empty(sequence), given.still != 0);
        });
    });
}

diorama_error* diorama_player_advance(diorama_player* player, double elapsed_ms) {
    return with_player(player, [&](Player& own) -> Result<> {
        Result<preview::Timeline::Sounds> begun =
            time_of(elapsed_ms, "elapsed_ms").and_then([&](Time step) {
                return own.advance(step);
            });
        DIORAMA_TRY(begun);
        player->sounds.clear();
        player->cues = std::move(begun->cues);
        for (const SoundCue& cue : player->cues) {
            player->sounds.push_back(sound_of(cue, audio::Head{own.listener()}));
        }
        return {};
    });
}

diorama_error* diorama_player_get_sounds(diorama_player* player, const diorama_sound** sounds,
                                         size_t* count) {
    clear(sounds);
    return with_player(player, [&](Player&) -> Result<> {
        DIORAMA_TRY(require(static_cast<void*>(sounds), "sounds"));
        DIORAMA_TRY(require(count, "count"));
        *sounds = player->sounds.data();
        *count = player->sounds.size();
        return {};
    });
}

diorama_error* diorama_player_seek(diorama_player* player, double time_ms) {
    return with_player(player, [&](Player& own) {
        return time_of(time_ms, "time_ms").and_then([&](Time time) { return own.seek(time); });
    });
}

diorama_error* diorama_player_set_speed(diorama_player* player, double speed) {
    return with_player(player, [&](Player& own) -> Result<> {
        constexpr double least = 0.001;
        constexpr double most = 100;
        if (speed >= least && speed <= most) {
            own.controls.speed = static_cast<float>(speed);
            return {};
        }
        return misuse("the speed is from 0.001 to 100", "to pause, do not advance");
    });
}

diorama_error* diorama_player_set_repeat(diorama_player* player, int32_t repeat) {
    return with_player(player, [&](Player& own) -> Result<> {
        own.controls.repeat = repeat != 0;
        return {};
    });
}

diorama_error* diorama_player_set_team(diorama_player* player, int32_t team) {
    return with_player(player, [&](Player& own) -> Result<> {
        DIORAMA_TRY(team_of(team));
        own.set_team(team);
        return {};
    });
}
