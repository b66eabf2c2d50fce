// The dunes, and the keys that take the walker around them.
#include "demo/noise.hpp"
#include "demo/parts.hpp"
#include "diorama/request.hpp"
#include "frame/textures.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace diorama::demo {
namespace {

constexpr int round_ms = 6000;                   ///< The length of "Walk" in walker.mdl.
constexpr std::array still_ms{7000, 7700, 8400}; ///< The starts of "Stand", "Portrait" and "Death".
constexpr int march_ms = 9000; ///< The start of "Walk Alternate", which is two steps long.
constexpr int step_ms = 300;
constexpr int key_ms = 50;
constexpr float path_radius = 105;
constexpr float half_stance = 11;

/// Zero at the origin, as a height map is once it is loaded, and level there for the mine.
float height_at(glm::vec2 place) {
    const glm::vec2 p = place / 100.0F;
    const float dunes =
        26 * std::sin(1.5F * p.y + 0.9F * std::sin(1.3F * p.x)) * std::cos(0.7F * p.x) -
        15 * std::sin(2.1F * p.x - 0.6F * p.y) + 4 * std::sin(3.1F * p.x + 4.3F * p.y);
    return dunes * ramp(0, 1.1F, glm::length(p));
}

struct Pose {
    glm::vec3 place;
    glm::quat turn;
};

/// On the ground and square to it, facing along the path.
Pose pose_at(float time_ms, float to_the_left) {
    const float angle = full_turn * (time_ms / round_ms - 0.25F);
    const glm::vec2 place = heading(angle) * (path_radius - to_the_left);
    const auto slope = [&](glm::vec2 way) {
        const float rise = height_at(place + way * 8.0F) - height_at(place - way * 8.0F);
        return glm::normalize(glm::vec3{way * 16.0F, rise});
    };
    const glm::vec3 ahead = slope(heading(angle + full_turn / 4));
    const glm::vec3 up = glm::normalize(glm::cross(slope(heading(angle)), ahead));
    return {{place, height_at(place)}, glm::quat_cast(glm::mat3{ahead, glm::cross(up, ahead), up})};
}

/// On level ground, along +X.
Pose straight_at(float time_ms, float to_the_left) {
    return {{time_ms / round_ms * full_turn * path_radius, to_the_left, 0}, {1, 0, 0, 0}};
}

using Way = Pose (*)(float time_ms, float to_the_left);

/// A foot lands at `landing_ms`, stays for one step and swings for the next.
Pose foot_at(Way way, int time_ms, int landing_ms, float to_the_left) {
    const int since = (time_ms - landing_ms + 2 * step_ms) % (2 * step_ms);
    const float swing = std::max(0.0F, static_cast<float>(since - step_ms) / step_ms);
    Pose pose = way(time_ms - since + step_ms * (0.5F + 2 * ramp(0, 1, swing)), to_the_left);
    pose.place.z += 9 * std::sin(swing * core::pi);
    pose.turn *= glm::angleAxis(0.5F * std::sin(swing * full_turn), glm::vec3{0, 1, 0});
    return pose;
}

struct Key {
    int time_ms;
    glm::vec4 value;
    bool at_end; ///< Of a sequence.
};

/// Without the keys that are like both their neighbours.
std::string track(std::string_view name, int width, const std::vector<Key>& keys) {
    const auto alike = [](const Key& a, const Key& b) {
        return glm::distance(a.value, b.value) < 0.002F;
    };
    std::string text;
    for (std::size_t i = 0, kept = 0; i < keys.size(); ++i) {
        const Key& key = keys[i];
        if (key.at_end || !alike(key, keys[kept]) || !alike(key, keys[i + 1])) {
            text += fmt::format("\t\t{}: {{ {:.4f} }},\n", key.time_ms,
                                fmt::join(&key.value.x, &key.value.x + width, ", "));
            kept = i;
        }
    }
    return fmt::format("{} {} {{ Linear,\n{}\t}}", name, std::ranges::count(text, '\n'), text);
}

/// The keys of "Walk", then those of the sequences that stay at the origin.
std::string tracks(float to_the_left, const std::function<Pose(Way, int)>& pose_of) {
    std::vector<Key> places;
    std::vector<Key> turns;
    const auto add = [&](int time, glm::vec3 p, glm::quat q, bool at_end) {
        places.push_back({time, {p, 0}, at_end});
        turns.push_back({time, {q.x, q.y, q.z, q.w}, at_end});
    };
    for (int time = 0; time <= round_ms; time += key_ms) {
        const Pose pose = pose_of(pose_at, time % round_ms);
        add(time, pose.place, pose.turn, time % round_ms == 0);
    }
    for (const int time : still_ms) {
        add(time, {0, to_the_left, 0}, {1, 0, 0, 0}, true);
    }
    for (int time = 0; time <= 2 * step_ms; time += key_ms) {
        const Pose pose = pose_of(straight_at, time);
        add(march_ms + time, pose.place - straight_at(time, 0).place, pose.turn,
            time % (2 * step_ms) == 0);
    }
    return track("Translation", 3, places) + "\n\t" + track("Rotation", 4, turns);
}

std::string foot_tracks(int landing_ms, float to_the_left) {
    return tracks(to_the_left,
                  [=](Way way, int time) { return foot_at(way, time, landing_ms, to_the_left); });
}

} // namespace

Named<std::string> walk_keys() {
    return {
        {"path_keys", tracks(0, [](Way way, int time) { return way(time, 0); })},
        {"left_foot_keys", foot_tracks(step_ms / 2, half_stance)},
        {"right_foot_keys", foot_tracks(3 * step_ms / 2, -half_stance)},
    };
}

Image height_map() {
    constexpr int size = 97;
    const GroundRequest ground;
    return frame::paint(size, size, [&](glm::vec2 at) {
        // The outermost pixels' middles lie on the ground's edges.
        const glm::vec2 place = glm::vec2{at.x, -at.y} * (ground.size / 2 * size / (size - 1));
        return glm::vec4{glm::vec3{0.5F + height_at(place) / ground.relief}, 1};
    });
}

} // namespace diorama::demo
