#include "demo/mesh.hpp"

#include "demo/noise.hpp"

#include <fmt/core.h>

#include <map>

namespace diorama::demo {
namespace {

/// Points that share a place share a normal, so that seams do not show.
std::vector<glm::vec3> smooth_normals(const Mesh& mesh) {
    std::map<std::array<long, 3>, glm::vec3> sums;
    std::vector<glm::vec3*> sum_of;
    sum_of.reserve(mesh.points.size());
    for (const Point& point : mesh.points) {
        const glm::vec3 fine = point.position * 64.0F;
        sum_of.push_back(&sums[{std::lround(fine.x), std::lround(fine.y), std::lround(fine.z)}]);
    }
    for (const auto& [a, b, c] : mesh.triangles) {
        const glm::vec3 from = mesh.points[a].position;
        for (const std::size_t corner : {a, b, c}) {
            *sum_of[corner] +=
                glm::cross(mesh.points[b].position - from, mesh.points[c].position - from);
        }
    }
    std::vector<glm::vec3> normals;
    normals.reserve(sum_of.size());
    for (const glm::vec3* sum : sum_of) {
        normals.push_back(core::unit_or(*sum, {0, 0, 1}));
    }
    return normals;
}

/// The axes of a block's faces: right, then up.
constexpr std::array<std::array<glm::vec3, 2>, 5> block_faces{{{{{1, 0, 0}, {0, 1, 0}}},
                                                               {{{1, 0, 0}, {0, 0, 1}}},
                                                               {{{-1, 0, 0}, {0, 0, 1}}},
                                                               {{{0, 1, 0}, {0, 0, 1}}},
                                                               {{{0, -1, 0}, {0, 0, 1}}}}};

} // namespace

Mesh& Mesh::operator+=(const Mesh& other) {
    const std::size_t first = points.size();
    points.insert(points.end(), other.points.begin(), other.points.end());
    for (const auto& [a, b, c] : other.triangles) {
        triangles.push_back({first + a, first + b, first + c});
    }
    return *this;
}

Mesh Mesh::warped(const std::function<glm::vec3(glm::vec3)>& warp) const {
    Mesh mesh = *this;
    for (Point& point : mesh.points) {
        point.position = warp(point.position);
    }
    return mesh;
}

Mesh Mesh::scaled(glm::vec3 factors) const {
    return warped([&](glm::vec3 p) { return p * factors; });
}

Mesh Mesh::tipped(float radians) const {
    const glm::vec2 to = heading(radians);
    return warped([&](glm::vec3 p) {
        return glm::vec3{p.x * to.x + p.z * to.y, p.y, p.z * to.x - p.x * to.y};
    });
}

Mesh Mesh::placed(glm::vec3 place, float radians) const {
    const glm::vec2 to = heading(radians);
    return warped([&](glm::vec3 p) {
        return place + glm::vec3{p.x * to.x - p.y * to.y, p.x * to.y + p.y * to.x, p.z};
    });
}

Mesh sheet(int columns, int rows, const std::function<Point(glm::vec2)>& point_at) {
    Mesh mesh;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            mesh.points.push_back(point_at(glm::vec2{column, row} / glm::vec2{columns, rows}));
        }
    }
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        const glm::vec3 from = mesh.points[a].position;
        const glm::vec3 across =
            glm::cross(mesh.points[b].position - from, mesh.points[c].position - from);
        if (glm::length(across) > 1e-3F) {
            mesh.triangles.push_back({a, b, c});
        }
    };
    const std::size_t stride = columns + 1;
    for (std::size_t i = 0; i + stride < mesh.points.size(); ++i) {
        if (i % stride != stride - 1) {
            add(i, i + 1, i + stride + 1);
            add(i, i + stride + 1, i + stride);
        }
    }
    return mesh;
}

Mesh lathe(const std::vector<glm::vec2>& outline, int sides) {
    const int rows = static_cast<int>(outline.size()) - 1;
    return sheet(sides, rows, [&](glm::vec2 share) {
        const glm::vec2 at = outline[std::lround(share.y * rows)];
        return Point{{heading(share.x * full_turn) * at.x, at.y}, {share.x, 1 - share.y}};
    });
}

Mesh ball(glm::vec3 radii) {
    return sheet(12, 8, [&](glm::vec2 share) {
        const glm::vec2 at = heading((share.y - 0.5F) * core::pi);
        return Point{radii * glm::vec3{heading(share.x * full_turn) * at.x, at.y},
                     {share.x, 1 - share.y}};
    });
}

Mesh disc(float radius, int rings) {
    return sheet(40, rings, [&](glm::vec2 share) {
        const glm::vec2 at = heading(share.x * full_turn) * (1 - share.y);
        return Point{{at * radius, 0}, 0.5F + at / 2.0F};
    });
}

Mesh block(glm::vec3 half_size, core::Random random) {
    constexpr float bevel = 2.6F;
    const glm::vec3 inner = half_size - bevel;
    const glm::vec2 grain{100 * random.unit(), 100 * random.unit()};
    Mesh mesh;
    for (const std::array<glm::vec3, 2>& axes : block_faces) {
        const glm::vec2 cell{random.next() % 4, random.next() % 4};
        mesh += sheet(4, 4, [&](glm::vec2 share) {
            // Each axis has five stops: the edge, the bevel's foot, the middle, and back again.
            const glm::vec2 stop = share * 4.0F - 2.0F;
            const glm::vec3 stops =
                axes[0] * stop.x + axes[1] * stop.y + 2.0F * glm::cross(axes[0], axes[1]);
            const glm::vec3 within = glm::clamp(stops, -1.0F, 1.0F);
            const glm::vec3 foot = within * inner;
            const glm::vec3 outward = glm::normalize(stops - within);
            const float wear = noise(grain + glm::vec2{foot} * 0.11F + foot.z * 0.07F, 1);
            const glm::vec3 position = foot + outward * bevel + (within + outward) * wear * 1.7F;
            const glm::vec3 flat = (foot + (stops - within) * bevel) / half_size;
            const glm::vec2 uv{glm::dot(flat, axes[0]), -glm::dot(flat, axes[1])};
            return Point{position, (cell + 0.5F + 0.48F * uv) / 4.0F};
        });
    }
    return mesh;
}

std::string mdl_text(const Mesh& mesh) {
    const std::vector<glm::vec3> normals = smooth_normals(mesh);
    std::string text;
    const auto list = [&](std::string_view name, const auto& entry) {
        text += fmt::format("{} {} {{\n", name, mesh.points.size());
        for (std::size_t i = 0; i < mesh.points.size(); ++i) {
            text += fmt::format("\t\t{{ {} }},\n", entry(i));
        }
        text += "\t}\n\t";
    };
    const auto three = [](glm::vec3 v) {
        return fmt::format("{:.3f}, {:.3f}, {:.3f}", v.x, v.y, v.z);
    };
    list("Vertices", [&](std::size_t i) { return three(mesh.points[i].position); });
    list("Normals", [&](std::size_t i) { return three(normals[i]); });
    list("TVertices", [&](std::size_t i) {
        return fmt::format("{:.4f}, {:.4f}", mesh.points[i].uv.x, mesh.points[i].uv.y);
    });

    core::Bounds box;
    text += "VertexGroup {\n";
    for (const Point& point : mesh.points) {
        box.add(point.position);
        text += "\t\t0,\n";
    }
    std::string corners;
    for (const auto& [a, b, c] : mesh.triangles) {
        corners += fmt::format("{}{}, {}, {}", corners.empty() ? "" : ", ", a, b, c);
    }
    return text + fmt::format("\t}}\n\tFaces 1 {} {{ Triangles {{ {{ {} }}, }} }}\n\t{}",
                              3 * mesh.triangles.size(), corners, mdl_text(box));
}

std::string mdl_text(const core::Bounds& box) {
    const glm::ivec3 low{glm::floor(box.low)};
    const glm::ivec3 high{glm::ceil(box.high)};
    return fmt::format(
        "MinimumExtent {{ {}, {}, {} }}, MaximumExtent {{ {}, {}, {} }}, BoundsRadius {},", low.x,
        low.y, low.z, high.x, high.y, high.z, std::ceil(glm::length(glm::vec3{high - low}) / 2));
}

} // namespace diorama::demo
