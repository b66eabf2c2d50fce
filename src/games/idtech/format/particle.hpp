// A particle declaration, whose stages each describe one stream of particles.
#pragma once

#include "core/math.hpp"
#include "games/idtech/format/expression.hpp"

namespace diorama::idtech {

/// A value over a particle's life, which runs from 0 to 1.
struct LifeCurve {
    float from = 0;
    float to = 0;
    std::optional<Table> table;

    float at(float life) const { return table ? table->at(life) : from + life * (to - from); }
    /// As in the games, that of a table is zero.
    float integral(float life) const { return table ? 0 : (from + life * (to - from) / 2) * life; }
    float greatest() const;
};

/// The names are the declaration's own.
struct ParticleStage {
    enum class Distribution { rect, cylinder, sphere };
    enum class Direction { cone, outward };
    enum class Orientation { view, aimed, x, y, z };
    enum class Path { standard, helix, flies, spherical };
    template <class Kind>
    struct Choice {
        Kind kind{};
        std::array<float, 5> numbers{};
    };

    std::string material = "_default";
    float count = 100;
    float time = 1.5F;
    float cycles = 0;
    float time_offset = 0;
    float dead_time = 0;
    float bunching = 1;
    Choice<Distribution> distribution{Distribution::rect, {8, 8, 8}};
    Choice<Direction> direction{Direction::cone, {90}};
    Choice<Orientation> orientation;
    Choice<Path> custom_path;
    float animation_frames = 0;
    float animation_rate = 0;
    LifeCurve speed{150, 150};
    LifeCurve size{4, 4};
    LifeCurve aspect{1, 1};
    LifeCurve rotation;
    float angle = 0;
    float fade_in = 0.1F;
    float fade_out = 0.25F;
    float fade_index = 0;
    glm::vec4 color{1};
    glm::vec4 fade_color{0};
    glm::vec3 offset{0};
    float gravity = 1;
    bool world_gravity = false;
    float random_distribution = 1;
    float entity_color = 0;
};

/// Words that it does not know are passed over. It takes 32 stages at most.
std::vector<ParticleStage> read_particle(const Decl& decl, const Decls& decls);

} // namespace diorama::idtech
