// A dungeon on a stage of its own, and the small buildings that several tests share.
#pragma once

#include "support/dungeon.hpp"
#include "support/playing.hpp"

#include <random>

namespace diorama::test {

using Groups = std::vector<std::size_t>;

inline FrameOptions looking(glm::vec3 eye, glm::vec3 way, Culling culling = Culling::portals) {
    return {
        .camera = {.eye = core::plain(eye), .target = core::plain(eye + way), .fov_degrees = 70},
        .width = 64,
        .height = 64,
        .background = {0, 0, 0, 1},
        .culling = culling};
}

/// Rooms along X, each 4 by 6 by 4 yards and 5 from the last. Their doors are in line, from y = 2
/// to 4; or, `staggered`, against each side wall in turn.
inline Carving row_of_rooms(std::size_t count, bool staggered = false) {
    Carving carving;
    for (std::size_t i = 0; i < count; ++i) {
        const float x = 5 * static_cast<float>(i);
        carving.carve(i, {{x, 0, 0}, {x + 4, 6, 4}});
        const float y = staggered ? 5 * static_cast<float>(i % 2) : 2;
        const float end = y + (staggered ? 1.0F : 2.0F);
        if (i > 0) {
            carving.carve(i, {{x - 1, y, 0}, {x, end, 3}});
            carving.add_door({{x - 1, y, 0}, {x - 1, end, 3}});
        }
    }
    return carving;
}

inline glm::vec3 in_row(std::size_t room) {
    return {5 * static_cast<float>(room) + 2, 3, 2};
}

/// One room from the origin to (12, 12, 8).
inline Carving hall() {
    Carving carving;
    carving.carve(0, {{0, 0, 0}, {12, 12, 8}});
    return carving;
}

/// The same numbers with every standard library.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : random_{seed} {}

    std::size_t below(std::size_t count) { return random_() % count; }
    float between(float low, float high) {
        return low + (high - low) * (static_cast<float>(below(1 << 20)) + 0.5F) / (1 << 20);
    }
    glm::vec3 in(const core::Bounds& box) {
        return {between(box.low.x, box.high.x), between(box.low.y, box.high.y),
                between(box.low.z, box.high.z)};
    }
    /// Of unit length, and mostly level.
    glm::vec3 way() { return glm::normalize(in({{-1, -1, -0.4F}, {1, 1, 0.4F}})); }

    /// Anywhere in the open in a maze, and one time in three in a doorway. It keeps 0.2 from the
    /// rock, so that a near plane cuts no wall.
    glm::vec3 place(const Carving& carving) {
        for (;;) {
            const core::Bounds& door = carving.doors()[below(carving.doors().size())];
            const float reach = below(3) == 0 ? 0.1F : 8;
            const glm::vec3 point = in({door.low - reach, door.high + reach});
            bool clear = true;
            for (int i = 0; i < 8; ++i) {
                const glm::vec3 corner{i % 2, i / 2 % 2, i / 4};
                clear = clear && carving.group_at(point + corner * 0.4F - 0.2F);
            }
            if (clear) {
                return point;
            }
        }
    }

private:
    std::mt19937 random_;
};

struct Visit {
    explicit Visit(const Files& files, const InstanceOptions& options = {})
        : stage{files}, id{must(stage.add(Dungeon::path, options))} {}
    explicit Visit(const Dungeon& dungeon, const InstanceOptions& options = {})
        : Visit{files_of(dungeon.files()), options} {}
    explicit Visit(const Carving& carving) : Visit{Dungeon{carving}} {}

    /// It holds until the next call.
    const View& view(const FrameOptions& options) {
        stage.build_frame(options, frame);
        return frame.views.front();
    }
    Whereabouts from(const FrameOptions& options) { return view(options).buildings.at(0); }
    Groups seen(glm::vec3 eye, glm::vec3 way) { return from(looking(eye, way)).visible_groups; }
    std::vector<std::string> warnings() { return codes(stage.take_warnings()); }

    Stage stage;
    InstanceId id;
    Frame frame;
};

constexpr glm::vec3 east{1, 0, 0};
constexpr glm::vec3 north{0, 1, 0};
constexpr glm::vec3 upward{0, 0, 1};

} // namespace diorama::test
