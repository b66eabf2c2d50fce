#include "preview/framing.hpp"

#include <algorithm>

namespace diorama::preview {
namespace {

constexpr float usual_azimuth = -25;
constexpr float usual_elevation = 18;

glm::vec3 direction_of(float azimuth_degrees, float elevation_degrees) {
    const float azimuth = azimuth_degrees * core::radians_per_degree;
    const float elevation = elevation_degrees * core::radians_per_degree;
    return {std::cos(azimuth) * std::cos(elevation), std::sin(azimuth) * std::cos(elevation),
            std::sin(elevation)};
}

float shown_to(std::span<const CoverageSample> samples, glm::vec3 direction) {
    float sum = 0;
    for (const CoverageSample& sample : samples) {
        const float facing = sample.normal == glm::vec3{0} ? 1 : glm::dot(sample.normal, direction);
        sum += sample.weight * (sample.two_sided ? std::abs(facing) : std::max(facing, 0.0F));
    }
    return sum;
}

float total_weight(std::span<const CoverageSample> samples) {
    float sum = 0;
    for (const CoverageSample& sample : samples) {
        sum += sample.weight;
    }
    return sum;
}

struct Weighed {
    float place;
    float weight;
};

/// The first place at which the weight up to it is over the allowance.
float cut_of(std::span<Weighed> line, float allowance) {
    std::ranges::sort(line, {}, &Weighed::place);
    for (const auto& [place, weight] : line) {
        allowance -= weight;
        if (allowance < 0) {
            return place;
        }
    }
    return line.back().place;
}

/// The least and the greatest place, with that much weight left out beyond each. A histogram finds
/// the few samples that lie near the cuts.
std::pair<float, float> trimmed_span(std::span<const CoverageSample> samples, int axis,
                                     const core::Bounds& whole, float allowance) {
    constexpr int bins = 256;
    const float scale = (bins - 1) / std::max(whole.size()[axis], 1e-20F);
    const auto bin_of = [&](const CoverageSample& sample) {
        return static_cast<int>(core::clamp_finite(
            (sample.position[axis] - whole.low[axis]) * scale, 0.0F, bins - 1.0F));
    };
    std::array<float, bins> weights{};
    for (const CoverageSample& sample : samples) {
        weights[bin_of(sample)] += sample.weight;
    }
    const auto cut = [&](int bin, int step) {
        float left = allowance;
        for (; weights[bin] <= left && bin + step >= 0 && bin + step < bins; bin += step) {
            left -= weights[bin];
        }
        const auto sign = static_cast<float>(step);
        std::vector<Weighed> line;
        for (const CoverageSample& sample : samples) {
            if (bin_of(sample) == bin) {
                line.push_back({sign * sample.position[axis], sample.weight});
            }
        }
        return line.empty() ? whole.center()[axis] : sign * cut_of(line, left);
    };
    return {cut(0, 1), cut(bins - 1, -1)};
}

/// The box that leaves out `share` of the weight beyond each of its six sides.
core::Bounds trimmed_box(std::span<const CoverageSample> samples, float share) {
    core::Bounds whole;
    std::ranges::for_each(samples, [&](const CoverageSample& one) { whole.add(one.position); });
    const float allowance = share * total_weight(samples);
    core::Bounds box;
    for (int axis = 0; axis < 3; ++axis) {
        std::tie(box.low[axis], box.high[axis]) = trimmed_span(samples, axis, whole, allowance);
    }
    return box;
}

float longest_side(const core::Bounds& box) {
    return std::max({box.size().x, box.size().y, box.size().z});
}

float distance_to(const core::Bounds& box, glm::vec3 point) {
    return glm::distance(point, glm::clamp(point, box.low, box.high));
}

/// Keeps what is in the trimmed box, and what is strong and within `reach` box sizes of it.
void keep_near(std::span<const CoverageSample> samples, float trim, float reach,
               std::vector<glm::vec3>& body) {
    const core::Bounds box = trimmed_box(samples, trim);
    for (const CoverageSample& sample : samples) {
        if (distance_to(box, sample.position) <= reach * longest_side(box) * sample.strength) {
            body.push_back(sample.position);
        }
    }
}

std::vector<CoverageSample> solids_of(std::span<const CoverageSample> samples) {
    std::vector<CoverageSample> solids;
    std::ranges::copy_if(samples, std::back_inserter(solids), &CoverageSample::solid);
    return solids;
}

/// Drops the effects that lie far from the bulk of what there is to see, however bright they are.
void drop_strays(std::span<const CoverageSample> solids, std::vector<CoverageSample>& effects) {
    if (effects.empty()) {
        return;
    }
    const float share = total_weight(effects) / total_weight(solids);
    // An effect that hangs together, as a flame does, reaches about as far as the root of its area.
    const bool follow_solids = share < 1;
    const core::Bounds bulk =
        follow_solids ? trimmed_box(solids, 0.02F) : trimmed_box(effects, 0.1F);
    const float reach = (follow_solids ? 0.1F + 2 * std::sqrt(share) : 2) * longest_side(bulk);
    std::erase_if(effects, [&](const CoverageSample& sample) {
        // A mesh, such as a beam, hangs together however thin it is.
        const bool may_stray = sample.normal == glm::vec3{0} || share < 0.02F;
        return may_stray && distance_to(bulk, sample.position) > reach;
    });
}

} // namespace

glm::vec3 usual_direction() {
    return direction_of(usual_azimuth, usual_elevation);
}

glm::vec3 best_direction(std::span<const CoverageSample> samples) {
    struct Candidate {
        float azimuth;
        float elevation;
        float handicap; ///< How many times more it must show than the usual direction.
    };
    constexpr auto candidates = std::to_array<Candidate>({
        {usual_azimuth, usual_elevation, 1},
        {usual_azimuth, 42, 1.6F},
        {-70, usual_elevation, 1.7F},
        {110, usual_elevation, 2.2F},
        {155, usual_elevation, 3},
        {usual_azimuth, -40, 8},
    });
    const Candidate best = std::ranges::max(candidates, {}, [&](const Candidate& one) {
        return shown_to(samples, direction_of(one.azimuth, one.elevation)) / one.handicap;
    });
    return direction_of(best.azimuth, best.elevation);
}

void drop_ground_glow(std::vector<CoverageSample>& samples) {
    const std::vector<CoverageSample> solids = solids_of(samples);
    if (solids.empty()) {
        return;
    }
    const core::Bounds figure = trimmed_box(solids, 0.02F);
    const auto is_glow = [&](const CoverageSample& sample) {
        return sample.adds_light && std::abs(sample.normal.z) > 0.95F &&
               sample.position.z < figure.low.z + 0.3F * figure.size().z;
    };
    float glow = 0;
    for (const CoverageSample& sample : samples) {
        glow += is_glow(sample) ? sample.weight : 0;
    }
    // Under a few pebbles, a ring of light is the thing to see.
    if (figure.size().z > 0.25F * longest_side(figure) && total_weight(solids) > glow / 2) {
        std::erase_if(samples, is_glow);
    }
}

std::vector<glm::vec3> main_body(std::span<const CoverageSample> samples) {
    std::vector<CoverageSample> solids;
    std::vector<CoverageSample> effects;
    for (const CoverageSample& sample : samples) {
        (sample.solid ? solids : effects).push_back(sample);
    }
    drop_strays(solids, effects);
    // Each kind is trimmed by itself, so that a wide glow cannot crop a figure's head. A thin
    // sword reaches far; a spark that flies as far is let go.
    const float total = total_weight(samples);
    const float negligible = 0.01F * total;
    std::vector<glm::vec3> body;
    if (total_weight(solids) > negligible) {
        keep_near(solids, 0.02F, 0.9F, body);
    }
    if (const float weight = total_weight(effects); weight > negligible / 10) {
        const std::size_t first = body.size();
        keep_near(effects, std::min(0.6F * negligible / weight, 0.1F), 0.3F, body);
        // Specks fall short of a soft edge, and the more so the less else there is to frame.
        const glm::vec3 middle = trimmed_box(effects, 0.1F).center();
        for (glm::vec3& point : std::span{body}.subspan(first)) {
            point += (point - middle) * (0.12F * weight / total);
        }
    }
    return body;
}

std::vector<glm::vec3> spun(std::span<const glm::vec3> body, glm::vec2 axis) {
    constexpr int turns = 16;
    std::vector<glm::vec3> points;
    points.reserve(body.size() * turns);
    for (int turn = 0; turn < turns; ++turn) {
        const glm::vec2 outward{
            direction_of(usual_azimuth + 360.0F * static_cast<float>(turn) / turns, 0)};
        for (const glm::vec3& point : body) {
            points.emplace_back(axis + outward * glm::distance(glm::vec2{point}, axis), point.z);
        }
    }
    return points;
}

Camera turned(Camera camera, glm::vec2 axis, float degrees) {
    const glm::vec3 pivot{axis, 0};
    const glm::mat4 turn = core::to_glm(placement(core::plain(pivot), degrees));
    camera.eye = core::plain(core::transform_point(turn, core::to_glm(camera.eye) - pivot));
    camera.target = core::plain(core::transform_point(turn, core::to_glm(camera.target) - pivot));
    camera.up = core::plain(core::transform_vector(turn, core::to_glm(camera.up)));
    return camera;
}

} // namespace diorama::preview
