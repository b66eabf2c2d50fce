#include "preview/coverage.hpp"

#include "asset/part_kind.hpp"
#include "diorama/limits.hpp"
#include "frame/texel.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>

namespace diorama::preview {
namespace {

using core::to_glm;

constexpr float faintest = 0.02F;
constexpr std::size_t most_per_triangle = 128;
constexpr int coarse_side = 64;

/// Anything beyond this is a broken number, not part of the model.
constexpr float farthest = 1e7F;

glm::vec4 coarse_texel(const Sampler& sampler, glm::vec2 uv) {
    if (sampler.texture == nullptr) {
        return glm::vec4{1};
    }
    const std::vector<Image>& levels = sampler.texture->levels;
    const auto coarse = std::ranges::find_if(levels, [](const Image& level) {
        return std::max(level.width, level.height) <= coarse_side;
    });
    return frame::texel_at(sampler, uv, coarse - levels.begin());
}

float strength_of(const Material& material, glm::vec4 color) {
    if (color.a < material.alpha_cutoff) {
        return 0;
    }
    const float brightest = std::max({color.r, color.g, color.b});
    const float darkest = std::min({color.r, color.g, color.b});
    switch (material.blend) {
    case Blend::opaque:
        return 1;
    case Blend::alpha:
        // Black smoke hardly shows against a dark background.
        return color.a * std::min(0.25F + 2 * brightest, 1.0F);
    case Blend::additive:
        return color.a * brightest;
    case Blend::modulate:
        return (1 - darkest) / 4;
    case Blend::modulate_2x:
        return std::max(brightest - 0.5F, 0.5F - darkest) / 2;
    default:
        return brightest;
    }
}

/// Along its normal, and twice as long as its area.
glm::vec3 area_vector(const std::array<LooseVertex, 3>& corners) {
    const glm::vec3 origin = to_glm(corners[0].position);
    return glm::cross(to_glm(corners[1].position) - origin, to_glm(corners[2].position) - origin);
}

/// The n-th of an evenly scattered series of places in a triangle (Roberts' R2 sequence).
glm::vec3 scattered(std::size_t n) {
    const glm::vec2 square{
        glm::fract(0.5 + static_cast<double>(n) * glm::dvec2{0.7548776662, 0.5698402910})};
    const glm::vec2 folded = square.x + square.y > 1 ? 1.0F - square : square;
    return {folded, 1 - folded.x - folded.y};
}

/// Walks a view's triangles, taking every `stride`-th and scattering `density` samples over it.
struct CoverageSampler {
    const View& view;
    std::size_t stride;
    std::size_t density;
    std::vector<CoverageSample>& samples;
    std::size_t next = 0;
    std::size_t serial = 0;
    std::size_t weighed = 0; ///< The triangles that `take_large` has seen, and their sizes' sum.
    double weighed_size = 0;

    void item(const Item& item, bool solid) {
        const std::size_t count = triangle_count(view, item);
        const float large = stride > 1 && item.source.kind == asset::surface_part.name &&
                                    weighed < Limits{}.triangles
                                ? take_large(item, solid)
                                : std::numeric_limits<float>::infinity();
        for (; next < count; next += stride) {
            if (const auto corners = triangle(view, item, next);
                !(glm::length(area_vector(corners)) > large)) {
                scatter(item, corners, solid, stride);
            }
        }
        next -= count;
    }

    /// A level's floor may be two triangles among a million, so none far above the mean is passed
    /// over. The answer is the least length of such a triangle's area vector.
    float take_large(const Item& item, bool solid) {
        std::vector<float> sizes(triangle_count(view, item));
        float sum = 0;
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            sum += sizes[i] = glm::length(area_vector(triangle(view, item, i)));
        }
        float large = sizes.size() <= stride
                          ? 0
                          : sum / static_cast<float>(sizes.size()) * static_cast<float>(stride) / 4;
        // In a crowd of small meshes all would be large, and fill any memory.
        constexpr std::size_t crowd = 100'000;
        weighed += sizes.size();
        weighed_size += std::isfinite(sum) ? sum : 0;
        if (weighed > crowd) {
            large = std::max(large, static_cast<float>(weighed_size / crowd));
        }
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            if (sizes[i] > large) {
                scatter(item, triangle(view, item, i), solid, 1);
            }
        }
        return large;
    }

    /// It stands for `times` as many triangles.
    void scatter(const Item& item, const std::array<LooseVertex, 3>& corners, bool solid,
                 std::size_t times) {
        const Material& material = item.material;
        const auto blend = [&](auto LooseVertex::* field, glm::vec3 barycentrics) {
            return to_glm(corners[0].*field) * barycentrics.x +
                   to_glm(corners[1].*field) * barycentrics.y +
                   to_glm(corners[2].*field) * barycentrics.z;
        };
        const glm::vec3 origin = to_glm(corners[0].position);
        const glm::vec3 across = area_vector(corners);
        const float area = glm::length(across) / 2;
        const bool sound = area > 0 && area < farthest * farthest && glm::length(origin) < farthest;
        if (!sound) {
            return;
        }
        const bool faces_camera = std::holds_alternative<SpriteRange>(item.geometry);
        const glm::vec3 normal = faces_camera ? glm::vec3{0} : across / (2 * area);

        // A solid triangle's corners are its outline, and they are all that is needed.
        const std::size_t count = solid ? 3 : density;
        for (std::size_t i = 0; i < count; ++i) {
            const glm::vec3 barycentrics = scattered(serial++);
            const glm::vec4 color =
                coarse_texel(material.base, blend(&LooseVertex::uv, barycentrics)) *
                blend(&LooseVertex::color, barycentrics) * to_glm(material.color);
            const float strength = std::min(strength_of(material, color) * material.opacity, 1.0F);
            if (strength > faintest) {
                samples.push_back(
                    {solid ? to_glm(corners[i].position)
                           : blend(&LooseVertex::position, barycentrics),
                     normal,
                     area * strength * static_cast<float>(times) / static_cast<float>(count),
                     strength, material.two_sided, solid, material.blend == Blend::additive});
            }
        }
    }
};

void sample_pass(const View& view, Pass pass, std::size_t budget,
                 std::vector<CoverageSample>& samples) {
    const auto counts = [](const Item& item) {
        const auto* shape = std::get_if<Ellipsoid>(&item.geometry);
        return item.source.instance != InstanceId::none &&
               (shape == nullptr || !shape->inside_only);
    };
    const auto is_solid = [&](const Item& item) {
        return pass == Pass::solid && !std::holds_alternative<SpriteRange>(item.geometry);
    };
    std::size_t triangles = 0;
    for (const Item& item : view.items(pass)) {
        triangles += counts(item) ? triangle_count(view, item) : 0;
    }
    // An odd stride takes both halves of quads.
    CoverageSampler sampler{view, (triangles / budget) | 1, 1, samples};
    const std::size_t fair_share = budget / std::max<std::size_t>(view.items(pass).size(), 1);
    for (const Item& item : view.items(pass)) {
        if (counts(item)) {
            sampler.density = std::clamp<std::size_t>(
                fair_share / std::max<std::size_t>(triangle_count(view, item), 1), 1,
                most_per_triangle);
            sampler.item(item, is_solid(item));
        }
    }
}

} // namespace

std::string_view why_unseen(const View& view, const Item& item) {
    const glm::mat4 to_clip = to_glm(view.projection) * to_glm(view.world_to_eye);
    bool has_area = false;
    bool faces_eye = item.material.two_sided;
    glm::bvec3 reaches_low{false};
    glm::bvec3 reaches_high{false};
    for (std::size_t i = 0; i < triangle_count(view, item); ++i) {
        const std::array<LooseVertex, 3> corners = triangle(view, item, i);
        const glm::vec3 across = area_vector(corners);
        has_area = has_area || glm::length(across) > 1e-6F;
        faces_eye = faces_eye ||
                    glm::dot(across, to_glm(view.camera.eye) - to_glm(corners[0].position)) > 0;
        for (const LooseVertex& corner : corners) {
            const glm::vec4 clip = to_clip * glm::vec4{to_glm(corner.position), 1};
            reaches_low = reaches_low || glm::greaterThanEqual(glm::vec3{clip}, glm::vec3{-clip.w});
            reaches_high = reaches_high || glm::lessThanEqual(glm::vec3{clip}, glm::vec3{clip.w});
        }
    }
    if (!has_area) {
        return "it is scaled down to nothing";
    }
    if (!glm::all(reaches_low && reaches_high)) {
        return "it is outside the camera's view";
    }
    if (!faces_eye) {
        return "it is one-sided, and faces away from the camera";
    }
    std::vector<CoverageSample> samples;
    CoverageSampler{view, 1, most_per_triangle, samples}.item(item, false);
    return samples.empty() ? "its texture, colour and alpha leave next to nothing in this blend"
                           : "";
}

void sample_coverage(const View& view, std::size_t budget, std::vector<CoverageSample>& samples) {
    for (const Pass pass : {Pass::solid, Pass::decal, Pass::water, Pass::blended}) {
        sample_pass(view, pass, std::max<std::size_t>(budget / 2, 1), samples);
    }
}

} // namespace diorama::preview
