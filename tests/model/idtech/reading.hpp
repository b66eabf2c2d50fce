// Reading a mesh of id Tech 4 from text, and looking at what comes of it.
#pragma once

#include "api/games.hpp"
#include "model/flatten.hpp"
#include "model/import/idtech/read.hpp"
#include "support/check.hpp"
#include "support/models.hpp"

#include <random>

namespace diorama::importing {

using test::failure;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Read {
    const model::Surface& surface(std::size_t mesh = 0) const {
        return model.meshes.at(mesh).surfaces.at(0);
    }
    const model::Material& material(std::size_t mesh = 0) const {
        return model.materials.at(surface(mesh).material);
    }
    /// The first vertex of the first surface that is at this place.
    const model::Vertex& at(glm::vec3 place) const {
        const std::vector<model::Vertex>& all = surface().vertices;
        return all.at(std::ranges::find(all, place, &model::Vertex::position) - all.begin());
    }

    model::Model model;
    std::vector<Diagnostic> warnings;
};

inline Result<Read> read(Kind kind, const std::string& text, Reading reading = Reading::whole,
                         const Limits& limits = {}) {
    asset::Loader loader{test::files_of({}, limits).system(), api::games(), {.threads = 1}};
    return read_idtech_mesh({.name = "mesh", .bytes = {text.begin(), text.end()}}, kind, loader,
                            reading)
        .and_then([&](MeshFile mesh) -> Result<Read> {
            return Read{std::move(mesh.model), loader.warnings().take()};
        });
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// Twice the area of all triangles, in the direction that they face.
inline glm::vec3 area_of(const model::Surface& surface) {
    glm::vec3 area{0};
    const auto at = [&](std::size_t i) { return surface.vertices[surface.indices[i]].position; };
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        area += glm::cross(at(i + 1) - at(i), at(i + 2) - at(i));
    }
    return area;
}

MATCHER_P(IsNear, wanted, "") {
    return glm::distance(arg, wanted) < 1e-4F;
}

/// Each damaged copy gives a model whose indices are valid, or an error with its place.
inline void expect_damage_is_survived(Kind kind, const std::string& sound) {
    std::mt19937 random{7};
    int refused = 0;
    for (int round = 0; round < 500; ++round) {
        std::string text = sound;
        const std::size_t place = random() % text.size();
        if (round % 3 == 0) {
            text.erase(place, random() % 200);
        } else {
            text[place] = round % 3 == 1 ? static_cast<char>(random()) : '9';
        }
        const Result<Read> result = read(kind, text);
        if (!result) {
            ++refused;
            const Diagnostic& error = result.error();
            EXPECT_TRUE(error.line || error.offset || error.code != "mesh-damaged");
            continue;
        }
        for (const model::Mesh& mesh : result->model.meshes) {
            for (const model::Surface& surface : mesh.surfaces) {
                EXPECT_LT(surface.material, result->model.materials.size());
                EXPECT_THAT(surface.indices, testing::Each(testing::Lt(surface.vertices.size())));
            }
        }
    }
    EXPECT_GT(refused, 50);
}

} // namespace diorama::importing
