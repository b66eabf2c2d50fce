#include "games/wow/bake/transport.hpp"

#include "games/wow/bake/filter.hpp"

namespace diorama::wow::bake {
namespace {

constexpr int most_rays = 512;
constexpr int noisy_multiple = 8;
/// A speck beside a lamp would sparkle all over the room. It is far past white.
constexpr float brightest_bounce = 8;
constexpr float ambient_reach = 2; ///< In yards: what is nearer shades the ambient light.

enum Purpose : std::uint64_t { aiming, linking, gathering };

core::Random random_for(Purpose purpose, std::size_t texel) {
    return core::Random{purpose}.keyed(texel);
}

/// Directions about +Z with the density of the cosine. They are Sobol's first two dimensions, so
/// any first few cover the hemisphere evenly. Each list is scrambled in its own way.
const std::vector<std::array<glm::vec3, most_rays>>& hemispheres() {
    static const auto lists = [] {
        std::vector<std::array<glm::vec3, most_rays>> made(61);
        core::Random random;
        for (auto& list : made) {
            const std::uint64_t scramble = random.next();
            for (std::uint32_t i = 0; i < most_rays; ++i) {
                auto x = static_cast<std::uint32_t>(scramble);
                auto y = static_cast<std::uint32_t>(scramble >> 32);
                for (std::uint32_t bit = 0, column = 1U << 31; i >> bit != 0; ++bit) {
                    x ^= (i >> bit & 1U) << (31 - bit);
                    y ^= (i >> bit & 1U) * column;
                    column ^= column >> 1;
                }
                const float area = static_cast<float>(x >> 8) * 0x1p-24F;
                list[i] = {on_circle(static_cast<float>(y) * 0x1p-32F) * std::sqrt(area),
                           std::sqrt(1 - area)};
            }
        }
        return made;
    }();
    return lists;
}

/// One texel's own run of directions.
class Fan {
public:
    Fan(const Texel& texel, core::Random random)
        : list_{hemispheres()[random.next() % hemispheres().size()]}, facing_{texel.facing} {
        const glm::mat3 basis = basis_around(texel.normal);
        const glm::vec2 turn = on_circle(random.unit());
        basis_ = {basis * glm::vec3{turn, 0}, basis * glm::vec3{-turn.y, turn.x, 0}, texel.normal};
    }

    /// One that a leaning normal would send into the face is mirrored out of it.
    glm::vec3 operator[](std::size_t i) const {
        const glm::vec3 way = basis_ * list_[i];
        return way - facing_ * (2 * std::min(glm::dot(way, facing_), 0.0F));
    }

private:
    const std::array<glm::vec3, most_rays>& list_;
    glm::vec3 facing_;
    glm::mat3 basis_{1};
};

template <class Value>
auto average(std::span<const Neighbour> neighbours, float Neighbour::* weight, const Value& value) {
    decltype(value(0) * 1.0F) sum{0};
    float total = 0;
    for (const Neighbour& one : neighbours) {
        sum += value(one.texel) * (one.*weight);
        total += one.*weight;
    }
    return sum / total;
}

} // namespace

Transport::Transport(Job& job, const Atlas& atlas, const std::vector<Texel>& texels,
                     const Lighting& lighting)
    : job_{job}, atlas_{atlas}, texels_{texels}, lighting_{lighting} {}

/// Doodads have no texels, and reflect nothing.
std::uint32_t Transport::texel_at(const Hit& hit) const {
    return hit.face < job_.scene.wall_count && !hit.unseen
               ? atlas_.place(hit.face).nearest(hit.barycentrics, hit.back)
               : static_cast<std::uint32_t>(texels_.size());
}

/// Answers with the bounces that the gathered light will have made.
int Transport::settle(const std::vector<glm::vec3>& arriving, const std::vector<Links>& links) {
    constexpr std::size_t run = 4096;
    constexpr double settled = 0.0005;
    leaving_.assign(texels_.size() + 1, glm::vec3{0});
    std::vector<glm::vec3> next = leaving_;
    std::vector<double> sums((texels_.size() + run - 1) / run);
    double before = 0;
    for (int bounces = 1;; ++bounces) {
        job_.workers.for_each(sums.size(), 1, [&](std::size_t part) {
            double sum = 0;
            for (std::size_t i = part * run; i < std::min((part + 1) * run, texels_.size()); ++i) {
                glm::vec3 linked{0};
                for (const std::uint32_t link : links[i]) {
                    linked += leaving_[link];
                }
                next[i] = glm::min(texels_[i].albedo * (arriving[i] + linked / float{link_count}),
                                   brightest_bounce);
                // By the root, so that a sunlit shell does not drown out a dim room.
                sum += std::sqrt(strength(next[i]));
            }
            sums[part] = sum;
        });
        leaving_.swap(next);
        double total = 0;
        for (const double sum : sums) {
            total += sum;
        }
        if (bounces >= job_.settings.bounces || total - before <= settled * total) {
            return std::min(bounces, job_.settings.bounces);
        }
        before = total;
    }
}

/// A two-sided face has no inside, but what it encloses is black, or narrow and the darker side.
bool Transport::is_inside(const Hit& hit, glm::vec3 leaving) const {
    constexpr float thickest_wall = 0.75F;
    if (hit.unseen || !hit.back || hit.face >= job_.scene.wall_count) {
        return hit.unseen;
    }
    const glm::vec3 front = leaving_[atlas_.place(hit.face).nearest(hit.barycentrics, false)];
    const bool narrow = hit.distance < std::min(thickest_wall, 12 * job_.texel_size);
    return leaving == glm::vec3{0} || (narrow && strength(leaving) < strength(front) / 2 + 1e-3F);
}

void Transport::gather(const Texel& texel, core::Random random, int until, Gathered& gathered,
                       Rays& rays) const {
    const Fan fan{texel, random};
    const float bounced = job_.settings.bounces > 0 ? 1 : 0;
    for (; gathered.rays < until; ++gathered.rays) {
        const glm::vec3 way = fan[gathered.rays];
        const Hit hit = rays.cast(texel.position, way);
        const glm::vec3 leaving = leaving_[texel_at(hit)];
        const glm::vec3 found = lighting_.found(texel, way, hit);
        const glm::vec3 light =
            leaving * bounced + found +
            lighting_.ambient() * std::min(0.3F + 0.7F * hit.distance / ambient_reach, 1.0F);
        gathered.sum += light;
        gathered.glow += hit ? found : glm::vec3{0};
        gathered.squares += squared(strength(light));
        gathered.sky += hit ? 0 : 1;
        gathered.inside += is_inside(hit, leaving) ? 1 : 0;
    }
}

Solution Transport::solve() {
    const std::size_t count = texels_.size();
    Solution solution{std::vector(count, glm::vec3{0}), std::vector(count, glm::vec3{0}),
                      std::vector<float>(count), std::vector<std::uint8_t>(count)};
    {
        std::vector<glm::vec3> arriving(count, glm::vec3{0});
        std::vector<Links> links(count);
        job_.for_each(count, 0.3F, [&](std::size_t i, Rays& rays) {
            const Texel& texel = texels_[i];
            links[i].fill(static_cast<std::uint32_t>(count));
            if (!texel.used()) {
                return;
            }
            const Lighting::Direct direct = lighting_.aimed(texel, random_for(aiming, i), rays);
            solution.light[i] = arriving[i] = direct.all;
            solution.artificial[i] = direct.artificial;
            const Fan fan{texel, random_for(linking, i)};
            for (std::size_t k = 0; k < link_count; ++k) {
                const Hit hit = rays.cast(texel.position, fan[k]);
                links[i][k] = texel_at(hit);
                arriving[i] += lighting_.found(texel, fan[k], hit) / float{link_count};
            }
        });
        solution.bounces = settle(arriving, links);
    }
    add_bounces(solution);
    return solution;
}

/// How many rays a texel gets is decided by its neighbourhood. By its own rays alone, it would stop
/// early just when they had missed something bright.
void Transport::add_bounces(Solution& solution) {
    constexpr int scouts = 8;
    const std::size_t count = texels_.size();
    const int rays_each = job_.effort.gather_rays;
    std::vector<Gathered> gathered(count);
    job_.for_each(count, 0.55F, [&](std::size_t i, Rays& rays) {
        if (texels_[i].used()) {
            const bool unlit = solution.light[i] == glm::vec3{0};
            Gathered& own = gathered[i];
            gather(texels_[i], random_for(gathering, i), scouts, own, rays);
            if (!unlit || own.inside < scouts) {
                gather(texels_[i], random_for(gathering, i), rays_each, own, rays);
            }
            solution.buried[i] = unlit && 5 * own.inside > 3 * own.rays ? 1 : 0;
            solution.sky[i] = static_cast<float>(own.sky) / static_cast<float>(own.rays);
        }
    });

    const Filter filter{texels_, solution.buried, job_.texel_size};
    std::vector<glm::vec3> direct(count, glm::vec3{0});
    std::vector<int> wanted(count);
    filter.for_each(job_, 0.6F, [&](std::size_t i, std::span<const Neighbour> neighbours) {
        direct[i] = average(neighbours, &Neighbour::nearness,
                            [&](std::size_t k) { return solution.light[k]; });
        const glm::vec2 moments = average(neighbours, &Neighbour::weight, [&](std::size_t k) {
            return glm::vec2{strength(gathered[k].sum), gathered[k].squares} /
                   static_cast<float>(gathered[k].rays);
        });
        // The eye sees noise by the root of the light, and few neighbours hide less of it.
        const float noise =
            (moments.y - squared(moments.x)) / (strength(direct[i]) + moments.x + 0.005F);
        const float need =
            1000 * noise / static_cast<float>(std::min<std::size_t>(neighbours.size(), 24) + 4);
        wanted[i] = solution.buried[i] != 0
                        ? 0
                        : static_cast<int>(core::clamp_finite(need, 1.0F, float{noisy_multiple})) *
                              rays_each;
    });
    job_.for_each(count, 0.87F, [&](std::size_t i, Rays& rays) {
        if (wanted[i] > gathered[i].rays) {
            gather(texels_[i], random_for(gathering, i), wanted[i], gathered[i], rays);
        }
    });

    std::vector<glm::vec3> once(count, glm::vec3{0});
    filter.for_each(job_, 0.92F, [&](std::size_t i, std::span<const Neighbour> neighbours) {
        once[i] = average(neighbours, &Neighbour::weight, [&](std::size_t k) {
            return gathered[k].mean(gathered[k].sum - gathered[k].glow);
        });
        // The two parts of a panel's light add up only when they are blurred alike.
        const glm::vec3 glow = average(neighbours, &Neighbour::nearness, [&](std::size_t k) {
            return gathered[k].mean(gathered[k].glow);
        });
        direct[i] += glow;
        solution.artificial[i] += glow;
    });
    filter.for_each(job_, 0.97F, [&](std::size_t i, std::span<const Neighbour> neighbours) {
        solution.light[i] = direct[i] + average(neighbours, &Neighbour::weight,
                                                [&](std::size_t k) { return once[k]; });
    });
}

std::optional<glm::vec3> Transport::probe(glm::vec3 position, Rays& rays) const {
    constexpr int sides = 6;
    glm::vec3 sum{0};
    glm::vec3 brightest{0};
    int inside = 0;
    for (int side = 0; side < sides; ++side) {
        glm::vec3 normal{0};
        normal[side / 2] = side % 2 == 0 ? 1 : -1;
        const Texel texel{position, normal, normal};
        Gathered gathered;
        gather(texel, random_for(gathering, side), job_.effort.gather_rays, gathered, rays);
        const glm::vec3 light = gathered.mean(gathered.sum) +
                                lighting_.aimed(texel, random_for(aiming, side), rays).all;
        sum += light;
        brightest = strength(light) > strength(brightest) ? light : brightest;
        inside += gathered.inside;
    }
    if (2 * inside > sides * job_.effort.gather_rays) {
        return std::nullopt;
    }
    return glm::mix(sum / float{sides}, brightest, 0.3F);
}

} // namespace diorama::wow::bake
