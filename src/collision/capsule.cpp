// The capsule floats a step's height above its feet, so that what is lower passes beneath it, and
// rays from there find the floor. It moves less than its radius at a time, and is pushed back out
// of whatever it then overlaps, which leaves the part of the motion that runs along the wall.
#include "collision/capsule.hpp"

#include <algorithm>

namespace diorama::collision {
namespace {

constexpr int most_strides = 4096;
constexpr int most_pushes = 8;
constexpr glm::vec3 up{0, 0, 1};

/// The shortest way from a triangle to a vertical segment that does not pierce it.
glm::vec3 separation(const Triangle& triangle, glm::vec3 bottom, glm::vec3 top) {
    glm::vec3 shortest = bottom - nearest_on_triangle(bottom, triangle);
    const auto consider = [&](glm::vec3 way) {
        shortest = glm::dot(way, way) < glm::dot(shortest, shortest) ? way : shortest;
    };
    consider(top - nearest_on_triangle(top, triangle));
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::vec3 from = triangle[i];
        const glm::vec3 along = triangle[(i + 1) % 3] - from;
        const glm::vec2 flat{along};
        const float share = core::clamp_finite(
            glm::dot(glm::vec2{bottom - from}, flat) / glm::dot(flat, flat), 0.0F, 1.0F);
        const glm::vec3 on_edge = from + along * share;
        consider(nearest_on_segment(on_edge, bottom, top) - on_edge);
    }
    return shortest;
}

class Walker {
public:
    Walker(const Capsule& capsule, const Collector& collect)
        : radius_{std::max(capsule.radius, 1e-4F)}, step_{std::max(capsule.step_height, 0.0F)},
          height_{std::max(capsule.height, step_ + 2 * radius_)},
          flattest_wall_{std::cos(capsule.steepest_degrees * core::radians_per_degree)},
          collect_{collect} {}

    float longest_stride() const { return radius_ / 2; }

    void gather(glm::vec3 feet) {
        near_.clear();
        collect_({feet - glm::vec3{2 * radius_, 2 * radius_, step_ + radius_},
                  feet + glm::vec3{2 * radius_, 2 * radius_, height_ + step_ + radius_}},
                 near_);
    }

    /// None when it is wedged in.
    std::optional<glm::vec3> pushed_free(glm::vec3 feet, bool level) const {
        for (int push = 0; push < most_pushes; ++push) {
            glm::vec3 way{radius_, 0, 0};
            for (const Triangle& triangle : near_) {
                const glm::vec3 apart = separation(triangle, feet + up * (step_ + radius_),
                                                   feet + up * (height_ - radius_));
                way = glm::length(apart) < glm::length(way) ? apart : way;
            }
            const float depth = radius_ - glm::length(way);
            if (depth <= 1e-3F * radius_) {
                return feet;
            }
            // On foot it is pushed sideways, or it would be lifted up slopes that are too steep.
            const glm::vec3 out = core::unit_or(way, up);
            const glm::vec3 aside = level ? core::unit_or({out.x, out.y, 0}, glm::vec3{0}) : out;
            feet +=
                aside * std::min(depth / std::max(glm::dot(aside, out), 0.1F), longest_stride());
        }
        return std::nullopt;
    }

    /// The highest floor from a step above the feet to `drop` below them. The rays at the rim keep
    /// it from falling through a crack.
    std::optional<float> floor(glm::vec3 feet, float drop) const {
        const float rim = radius_ / 2;
        for (const glm::vec2 offset : {glm::vec2{0}, {rim, 0}, {-rim, 0}, {0, rim}, {0, -rim}}) {
            const std::optional<Footing> under = footing(feet + glm::vec3{offset, 0}, drop);
            if (under && under->normal.z >= flattest_wall_) {
                return under->height;
            }
        }
        return std::nullopt;
    }

    /// Takes out of a stride the part that would carry the feet into a slope too steep to stand on,
    /// which the floating body would meet too late.
    glm::vec3 kept_off_slopes(glm::vec3 from, glm::vec3 to) const {
        const std::optional<Footing> slope = floor(to, step_) ? std::nullopt : footing(to, 0);
        if (!slope) {
            return to;
        }
        const glm::vec3 away = core::unit_or({slope->normal.x, slope->normal.y, 0}, glm::vec3{0});
        return to + away * std::max(glm::dot(from - to, away), 0.0F);
    }

    void stride(Walked& walked, glm::vec3 motion) {
        const glm::vec3 from = core::to_glm(walked.feet);
        const bool on_foot = walked.on_floor && motion.z <= 0;
        motion.z = on_foot ? 0 : motion.z;
        gather(from + motion);

        std::optional<glm::vec3> to =
            pushed_free(on_foot ? kept_off_slopes(from, from + motion) : from + motion, on_foot);
        // In the air, pressing against a slope must not lift it either.
        if (to && to->z > from.z + std::max(motion.z, 0.0F)) {
            to = pushed_free(from + motion, true).value_or(*to);
        }
        const std::optional<float> height =
            to && motion.z <= 0 ? floor(*to, on_foot ? step_ : 0) : std::nullopt;
        if (height) {
            to = pushed_free({to->x, to->y, *height}, true);
        }
        walked.blocked = walked.blocked || !to ||
                         glm::distance(glm::vec2{*to}, glm::vec2{from + motion}) > 1e-3F * radius_;
        if (to) {
            walked.feet = core::plain(*to);
            walked.on_floor = height.has_value();
        }
    }

private:
    struct Footing {
        float height;
        glm::vec3 normal; ///< Of unit length, and upwards.
    };

    /// The highest surface from a step above a point to `drop` below it.
    std::optional<Footing> footing(glm::vec3 point, float drop) const {
        Ray ray{point + up * (step_ + 1e-3F * radius_), -up, step_ + drop + 2e-3F * radius_};
        std::optional<Hit> nearest;
        for (const Triangle& triangle : near_) {
            keep_nearer(intersect(ray, triangle), ray, nearest);
        }
        if (!nearest) {
            return std::nullopt;
        }
        const glm::vec3 normal = core::unit_or(nearest->normal, up);
        return Footing{ray.at(nearest->distance).z, normal.z < 0 ? -normal : normal};
    }

    float radius_;
    float step_;
    float height_;
    float flattest_wall_; ///< The Z of its normal.
    const Collector& collect_;
    std::vector<Triangle> near_;
};

} // namespace

Walked walk(const Capsule& capsule, glm::vec3 feet, glm::vec3 motion, const Collector& collect) {
    Walked walked{core::plain(feet)};
    if (!core::is_finite(feet) || !core::is_finite(motion)) {
        return walked;
    }
    Walker walker{capsule, collect};
    walker.gather(feet);
    walked.on_floor = walker.floor(feet, 0).has_value();

    const float needed = std::max(std::ceil(glm::length(motion) / walker.longest_stride()), 1.0F);
    for (int i = 0; i < most_strides && static_cast<float>(i) < needed; ++i) {
        walker.stride(walked, motion / needed);
    }
    return walked;
}

} // namespace diorama::collision
