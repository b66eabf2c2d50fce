// The triangles keep their shapes by longest-edge bisection (Rivara, "New longest-edge algorithms
// for the refinement and/or improvement of unstructured triangulations", 1997).
#include "games/wow/bake/subdivision.hpp"

#include "games/wow/bake/vertex_colors.hpp"
#include "games/wow/build/group_file.hpp"

#include <glm/matrix.hpp>

#include <queue>

namespace diorama::wow::bake {
namespace {

/// Stored levels are at half strength, so this is three in 255 as it shows.
constexpr float least_visible = 1.5F / 255;
/// Of a group's triangles and of its vertices.
constexpr std::size_t most_in_a_group = 0xFFFF;

/// The bits of its two ends, the lesser first.
using Edge = std::array<std::array<std::uint32_t, 3>, 2>;

Corner midway(const Corner& a, const Corner& b) {
    const auto mean = [](wmo::Bgra x, wmo::Bgra y) {
        return wmo::Bgra::of((x.color() + y.color()) / 2.0F);
    };
    Corner middle{.position = (a.position + b.position) / 2.0F,
                  .normal = core::unit_or(a.normal + b.normal, a.normal),
                  .light = mean(a.light, b.light),
                  .layer_weight = mean(a.layer_weight, b.layer_weight),
                  .layer_shares = mean(a.layer_shares, b.layer_shares)};
    for (std::size_t set = 0; set < middle.uvs.size(); ++set) {
        middle.uvs[set] = (a.uvs[set] + b.uvs[set]) / 2.0F;
    }
    return middle;
}

struct Triangle {
    Facet facet;
    std::size_t group = 0;
    std::optional<std::size_t> wall; ///< That it is a part of. None stays whole.
    std::array<glm::vec3, 3> shares{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}; ///< Of the wall's corners.
    bool is_cut = false;

    Edge edge(std::size_t side) const {
        const auto bits = [&](std::size_t corner) {
            return std::bit_cast<Edge::value_type>(facet.corners[corner % 3].position + 0.0F);
        };
        return {std::min(bits(side), bits(side + 1)), std::max(bits(side), bits(side + 1))};
    }
    float length(std::size_t side) const {
        return glm::distance(facet.corners[side].position, facet.corners[(side + 1) % 3].position);
    }
    std::size_t longest() const {
        return std::ranges::max({0U, 1U, 2U}, {},
                                [this](std::size_t side) { return length(side); });
    }
};

class Refiner {
public:
    Refiner(const Job& job, const Atlas& atlas, const Solution& solution)
        : job_{job}, atlas_{atlas}, solution_{solution}, room_left_(job.scene.rooms.size()),
          added_(room_left_.size()) {
        for (std::size_t i = 0; i < room_left_.size(); ++i) {
            if (const Room& room = job.scene.rooms[i]; room.look) {
                add_group(i, room);
            }
        }
    }

    void refine(std::size_t budget) {
        while (!worst_.empty() && budget > 0) {
            const std::size_t worst = worst_.top().second;
            const std::optional<Edge> edge =
                triangles_[worst].is_cut ? std::nullopt : std::optional{last_longest_edge(worst)};
            const std::vector<std::size_t> sharers =
                edge ? on_edge_[*edge] : std::vector<std::size_t>{};
            const auto has_room = [&](std::size_t i) {
                return added_[triangles_[i].group] + sharers.size() <=
                       room_left_[triangles_[i].group];
            };
            if (!edge || sharers.size() > budget || !std::ranges::all_of(sharers, has_room)) {
                worst_.pop();
                continue;
            }
            std::ranges::for_each(sharers, [&](std::size_t i) { halve(i, *edge); });
            budget -= sharers.size();
        }
    }

    Subdivided finish() const {
        std::vector<std::vector<Facet>> facets(added_.size());
        for (const Triangle& triangle : triangles_) {
            if (!triangle.is_cut && added_[triangle.group] > 0) {
                facets[triangle.group].push_back(triangle.facet);
            }
        }
        Subdivided result;
        for (std::size_t i = 0; i < added_.size(); ++i) {
            const std::unique_ptr<const GroupShape>& shape = job_.scene.rooms[i].shape;
            std::optional<wmo::Group>& group =
                result.groups.emplace_back(shape ? std::optional{shape->records()} : std::nullopt);
            if (added_[i] > 0 && build::fill(*group, facets[i], channels_of(*group))) {
                result.added_triangles += added_[i];
            }
        }
        return result;
    }

private:
    void add_group(std::size_t group, const Room& room) {
        const wmo::Group& records = room.shape->records();
        const std::size_t size = std::max(records.positions.size(), records.index_count() / 3);
        room_left_[group] = most_in_a_group - std::min(size, most_in_a_group);
        std::set<std::size_t> drawn;
        std::ranges::transform(room.look->batches, std::inserter(drawn, drawn.end()),
                               &WallBatch::record);
        std::size_t next_wall = room.first_face;
        for (const Facet& facet : facets_of(records)) {
            Triangle triangle{facet, group};
            if (facet.material && drawn.contains(facet.batch)) {
                const std::size_t wall = next_wall++;
                triangle.wall =
                    job_.scene.faces[wall].area > 0 ? std::optional{wall} : std::nullopt;
            }
            add(triangle);
        }
    }

    void add(const Triangle& triangle) {
        for (std::size_t side = 0; side < 3 && triangle.wall; ++side) {
            on_edge_[triangle.edge(side)].push_back(triangles_.size());
        }
        if (const float error = triangle.wall ? error_of(triangle) : 0; error > 0) {
            worst_.emplace(error, triangles_.size());
        }
        triangles_.push_back(triangle);
    }

    /// Its area times the mean square of what the best linear light over it would miss.
    float error_of(const Triangle& triangle) const {
        const float length = triangle.length(triangle.longest());
        if (length < 2 * job_.texel_size ||
            !job_.scene.material_of(job_.scene.faces[*triangle.wall]).lit) {
            return 0;
        }
        const int steps = static_cast<int>(std::clamp(length / job_.texel_size, 4.0F, 16.0F));
        glm::dmat3 moments{1e-9};
        glm::dmat3 sums{0}; // A column for each part of the colour.
        double squares = 0;
        double count = 0;
        for (int a = 0; a < steps; ++a) {
            for (int b = 0; a + b < steps; ++b, ++count) {
                const glm::vec3 at =
                    (glm::vec3{a, b, steps - 1 - a - b} + 1.0F / 3) / static_cast<float>(steps);
                if (const std::optional<glm::dvec3> level = level_at(
                        job_, atlas_, solution_, *triangle.wall, blend(triangle.shares, at))) {
                    moments += glm::outerProduct(glm::dvec3{at}, glm::dvec3{at});
                    sums += glm::outerProduct(glm::dvec3{at}, *level);
                    squares += glm::dot(*level, *level);
                }
            }
        }
        const glm::dmat3 fit = glm::inverse(moments) * sums;
        for (int part = 0; part < 3; ++part) {
            squares -= glm::dot(fit[part], sums[part]);
        }
        const auto missed = static_cast<float>(squares / (3 * count));
        const auto [a, b, c] = triangle.facet.triangle();
        return missed > squared(least_visible) ? missed * glm::length(glm::cross(b - a, c - a)) : 0;
    }

    /// From a triangle's longest edge to a neighbour's longer one, for as far as that leads.
    Edge last_longest_edge(std::size_t start) {
        const auto reach = [&](std::size_t i) {
            return triangles_[i].length(triangles_[i].longest());
        };
        for (std::size_t at = start;;) {
            const Edge edge = triangles_[at].edge(triangles_[at].longest());
            const std::size_t next = std::ranges::max(on_edge_[edge], {}, reach);
            if (reach(next) <= reach(at)) {
                return edge;
            }
            at = next;
        }
    }

    void halve(std::size_t number, const Edge& edge) {
        const Triangle whole = triangles_[number];
        triangles_[number].is_cut = true;
        ++added_[whole.group];
        std::size_t side = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            std::erase(on_edge_[whole.edge(i)], number);
            side = whole.edge(i) == edge ? i : side;
        }
        const std::size_t next = (side + 1) % 3;
        for (const std::size_t moved : {side, next}) {
            Triangle half = whole;
            half.facet.corners[moved] =
                midway(whole.facet.corners[side], whole.facet.corners[next]);
            half.shares[moved] = (whole.shares[side] + whole.shares[next]) / 2.0F;
            add(half);
        }
    }

    const Job& job_;
    const Atlas& atlas_;
    const Solution& solution_;
    std::vector<Triangle> triangles_;
    std::map<Edge, std::vector<std::size_t>> on_edge_;
    std::priority_queue<std::pair<float, std::size_t>> worst_;
    std::vector<std::size_t> room_left_; ///< By group: how many triangles its file could gain,
    std::vector<std::size_t> added_;     ///< and how many it has.
};

} // namespace

Subdivided subdivide(const Job& job, const Atlas& atlas, const Solution& solution,
                     std::size_t budget) {
    Refiner refiner{job, atlas, solution};
    refiner.refine(budget);
    return refiner.finish();
}

} // namespace diorama::wow::bake
