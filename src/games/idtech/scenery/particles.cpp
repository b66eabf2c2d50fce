#include "games/idtech/scenery/particles.hpp"

#include "frame/textures.hpp"
#include "frame/view_builder.hpp"

#include <algorithm>

namespace diorama::idtech {
namespace {

using core::plain;
using Stage = ParticleStage;

constexpr float turn = 2 * core::pi;

/// The games' own generator, so that a declaration looks as its author tuned it.
struct Dice {
    std::uint32_t seed = 0;

    float unit() { return static_cast<float>((seed = 69069 * seed + 1) & 0x7FFF) / 0x8000; }
    float signed_unit() { return 2 * unit() - 1; }
};

/// One particle, now.
struct Particle {
    int index = 0;
    float life = 0; ///< From 0 to 1.
    Dice dice;
};

glm::vec3 start_of(const Stage& stage, Dice& dice) {
    const auto& [kind, numbers] = stage.distribution;
    const auto draw = [&] { return stage.random_distribution != 0 ? dice.signed_unit() : 1; };
    glm::vec3 place{0};
    if (kind == Stage::Distribution::cylinder) {
        const float angle = turn * draw();
        place = {std::sin(angle), std::cos(angle), draw()};
    } else {
        do {
            place = {draw(), draw(), draw()};
        } while (kind == Stage::Distribution::sphere && stage.random_distribution != 0 &&
                 glm::length(place) > 1);
    }
    if (const float ring = numbers[3], radius = glm::length(place);
        kind == Stage::Distribution::sphere && radius < ring && radius > 0) {
        place *= (ring + radius / ring * (1 - ring)) / radius;
    }
    return place * glm::vec3{numbers[0], numbers[1], numbers[2]} + stage.offset;
}

glm::vec3 on_custom_path(const Stage& stage, float age, Dice& dice) {
    const auto& [kind, numbers] = stage.custom_path;
    if (kind == Stage::Path::helix) {
        const glm::vec2 rates{dice.signed_unit(), dice.signed_unit()};
        const float angle = turn * dice.unit() + numbers[3] * rates.x * age;
        return {numbers[0] * std::cos(angle), numbers[1] * std::sin(angle),
                numbers[2] * dice.unit() + numbers[4] * rates.y * age};
    }
    if (kind == Stage::Path::flies) {
        const float rate = std::clamp(dice.signed_unit(), 0.4F, 1.0F);
        dice.unit();
        const float around = turn * dice.unit() + numbers[0] * rate * age;
        const float down = turn * dice.unit() + numbers[1] * rate * age;
        return numbers[2] * glm::vec3{std::cos(around) * std::cos(down),
                                      std::sin(around) * std::cos(down), -std::sin(down)};
    }
    const float radius = std::max(numbers[0], 1e-3F);
    const float angle = turn * dice.unit() + numbers[1] * age;
    return {radius * std::cos(angle), radius * std::sin(angle),
            radius > 2 ? std::sqrt(radius * radius - radius) : radius * std::sqrt(radius) / 2};
}

/// In the entity's space. `down` is the way of gravity there.
glm::vec3 place_of(const Stage& stage, float life, Dice& dice, glm::vec3 down) {
    const float age = life * stage.time;
    const glm::vec3 fall = down * stage.gravity * age * age;
    if (stage.custom_path.kind != Stage::Path::standard) {
        return on_custom_path(stage, age, dice) + stage.offset + fall;
    }
    const glm::vec3 start = start_of(stage, dice);
    glm::vec3 way =
        core::unit_or(start, glm::vec3{0}) + glm::vec3{0, 0, stage.direction.numbers[0]};
    if (stage.direction.kind == Stage::Direction::cone) {
        const float tilt =
            dice.signed_unit() * stage.direction.numbers[0] * core::radians_per_degree;
        const float around = dice.signed_unit() * core::pi;
        way = {std::sin(tilt) * std::cos(around), std::sin(tilt) * std::sin(around),
               std::cos(tilt)};
    }
    return start + way * stage.time * stage.speed.integral(life) + fall;
}

glm::vec4 color_of(const Stage& stage, const Particle& particle, const Terms& terms) {
    const auto ramp = [](float at, float length) { return at < length ? at / length : 1; };
    const float share =
        ramp(particle.life, stage.fade_in) * ramp(1 - particle.life, stage.fade_out) *
        ramp(1 - static_cast<float>(particle.index) / stage.count, stage.fade_index);
    const glm::vec4 own{terms.parm(0), terms.parm(1), terms.parm(2), terms.parm(3)};
    return glm::clamp(
        glm::mix(stage.fade_color, stage.entity_color != 0 ? own : stage.color, share), 0.0F, 1.0F);
}

/// Those of a stage that live at a time.
std::vector<Particle> particles_of(const Stage& stage, Time time, const Terms& terms) {
    const auto milliseconds = [](double seconds) {
        return static_cast<std::int64_t>(1000 *
                                         std::clamp(std::isnan(seconds) ? 0 : seconds, -1e9, 1e9));
    };
    const std::int64_t now = std::chrono::floor<std::chrono::milliseconds>(time).count();
    const std::int64_t cycle_length = milliseconds(stage.time + stage.dead_time);
    const std::int64_t age = now + milliseconds(terms.parm(4)) - milliseconds(stage.time_offset);
    std::vector<Particle> living;
    if (cycle_length <= 0 || !(stage.time > 0)) {
        return living;
    }
    const auto dice_of = [&](std::int64_t cycle) {
        return Dice{((static_cast<std::uint32_t>(cycle) << 10) & 0x7FFF) ^
                    static_cast<std::uint32_t>(milliseconds(32.767 * terms.parm(5)))};
    };
    const std::int64_t stage_cycle = age / cycle_length;
    std::array dice{dice_of(stage_cycle), dice_of(stage_cycle - 1)};
    for (int i = 0; i < static_cast<int>(stage.count); ++i) {
        std::ranges::for_each(dice, &Dice::unit);
        const std::int64_t own_age =
            age - milliseconds(double{stage.time} * stage.bunching * i / stage.count);
        const std::int64_t cycle = own_age / cycle_length;
        const std::int64_t into = own_age - cycle * cycle_length;
        const float life = static_cast<float>(into) / (1000 * stage.time);
        const bool is_stopped = terms.parm(8) != 0 && now - into >= milliseconds(terms.parm(8));
        if (own_age >= 0 && life <= 1 && !is_stopped &&
            (stage.cycles == 0 || static_cast<float>(cycle) < stage.cycles)) {
            living.push_back({i, life, dice[cycle == stage_cycle ? 0 : 1]});
        }
    }
    return living;
}

/// Makes the triangles of one stage's particles.
class Shaper {
public:
    Shaper(const Stage& stage, const glm::mat4& to_world, frame::ViewBuilder& view)
        : stage_{stage}, to_world_{to_world}, eye_{view.viewpoint()}, vertices_{view.vertices()},
          down_{stage.world_gravity
                    ? -core::unit_or(glm::transpose(glm::mat3{to_world})[2], {0, 0, 1})
                    : glm::vec3{0, 0, -1}} {}

    void add(const Particle& particle, glm::vec4 color) {
        const float frames = std::max(stage_.animation_frames, 1.0F);
        const float cell = frames == 1 ? 0
                                       : particle.life * (stage_.animation_rate != 0
                                                              ? stage_.time * stage_.animation_rate
                                                              : frames);
        const float blend = cell - std::floor(cell);
        shape(particle, {std::floor(cell) / frames, 1 / frames}, color * (1 - blend));
        if (blend > 0) {
            shape(particle, {std::ceil(cell) / frames, 1 / frames}, color * blend);
        }
    }

private:
    /// A side of a quad, from left to right.
    struct Edge {
        glm::vec3 middle;
        glm::vec3 side;
        float v;
    };

    /// `cell` is where its part of the image begins, and how wide that is.
    void shape(Particle particle, glm::vec2 cell, glm::vec4 color) {
        const Dice first_dice = particle.dice;
        const glm::vec3 place =
            core::transform_point(to_world_, place_of(stage_, particle.life, particle.dice, down_));
        const float size = stage_.size.at(particle.life);
        if (stage_.orientation.kind != Stage::Orientation::aimed) {
            const auto [side, up] = axes_of(particle);
            const glm::vec3 rise = up * size * stage_.aspect.at(particle.life);
            return add_quad({place + rise, side * size, 0}, {place - rise, side * size, 1}, cell,
                            color);
        }
        constexpr float most_joints = 16;
        const int joints =
            1 + static_cast<int>(std::clamp(stage_.orientation.numbers[0], 0.0F, most_joints));
        const float trail =
            stage_.orientation.numbers[1] != 0 ? stage_.orientation.numbers[1] : 0.5F;
        Edge head{place, glm::vec3{0}, 0};
        for (int i = 1; i <= joints; ++i) {
            Dice dice = first_dice;
            const float v = static_cast<float>(i) / static_cast<float>(joints);
            const glm::vec3 earlier = core::transform_point(
                to_world_, place_of(stage_, particle.life - v * trail / stage_.time, dice, down_));
            const Edge tail{
                earlier,
                core::unit_or(glm::cross(head.middle - earlier, glm::cross(eye_.up, eye_.right)),
                              glm::vec3{0}) *
                    size,
                v};
            head.side = i == 1 ? tail.side : head.side;
            add_quad(std::exchange(head, tail), tail, cell, color);
        }
    }

    std::array<glm::vec3, 2> axes_of(Particle& particle) const {
        const float first = stage_.angle != 0 ? stage_.angle : 360 * particle.dice.unit();
        const float angle = (first + stage_.time * stage_.rotation.integral(particle.life) *
                                         (particle.index % 2 == 1 ? 1.0F : -1.0F)) *
                            core::radians_per_degree;
        const float c = std::cos(angle);
        const float s = std::sin(angle);
        const glm::mat3 own{to_world_};
        switch (stage_.orientation.kind) {
        case Stage::Orientation::x:
            return {own * glm::vec3{0, c, s}, own * glm::vec3{0, -s, c}};
        case Stage::Orientation::y:
            return {own * glm::vec3{c, 0, s}, own * glm::vec3{-s, 0, c}};
        case Stage::Orientation::z:
            return {own * glm::vec3{s, c, 0}, own * glm::vec3{c, -s, 0}};
        default:
            return {s * eye_.up - c * eye_.right, c * eye_.up + s * eye_.right};
        }
    }

    void add_quad(const Edge& top, const Edge& bottom, glm::vec2 cell, glm::vec4 color) {
        for (const int corner : {0, 2, 3, 0, 3, 1}) {
            const Edge& edge = corner < 2 ? top : bottom;
            const auto across = static_cast<float>(corner % 2);
            vertices_.push_back({plain(edge.middle + edge.side * (2 * across - 1)),
                                 {cell.x + cell.y * across, edge.v},
                                 plain(color)});
        }
    }

    const Stage& stage_;
    const glm::mat4& to_world_;
    const frame::Viewpoint& eye_;
    std::vector<LooseVertex>& vertices_;
    glm::vec3 down_;
};

/// No particle of it is ever further from its entity.
float reach_of(const Stage& stage) {
    const auto sum_of = [](const std::array<float, 5>& numbers) {
        return std::abs(numbers[0]) + std::abs(numbers[1]) + std::abs(numbers[2]);
    };
    const float time = std::abs(stage.time) + (stage.orientation.kind == Stage::Orientation::aimed
                                                   ? std::abs(stage.orientation.numbers[1]) + 0.5F
                                                   : 0);
    const float speed = stage.speed.greatest() * (stage.direction.kind == Stage::Direction::outward
                                                      ? 1 + std::abs(stage.direction.numbers[0])
                                                      : 1);
    return glm::length(stage.offset) + sum_of(stage.distribution.numbers) +
           2 * sum_of(stage.custom_path.numbers) +
           (speed + std::abs(stage.custom_path.numbers[4]) + std::abs(stage.gravity) * time) *
               time +
           stage.size.greatest() * (1 + stage.aspect.greatest());
}

class ParticleAsset final : public asset::Asset {
public:
    ParticleAsset(std::string name, std::vector<Stage> stages, Materials& materials,
                  std::size_t most)
        : info_{.file = std::move(name)}, stages_{std::move(stages)} {
        auto left = static_cast<float>(most);
        for (Stage& stage : stages_) {
            stage.count = std::floor(std::clamp(stage.count, 0.0F, left));
            left -= stage.count;
            reach_ = std::max(reach_, reach_of(stage));
            for (asset::MaterialPass& pass :
                 looks_.emplace_back(materials.look(stage.material)).passes) {
                Material& material = pass.material;
                if (!pass.texture) {
                    // Smoke fades to nothing, and what glows fades to black.
                    const bool glows =
                        stage.color.r + stage.color.g + stage.color.b > 1.5F * stage.color.a &&
                        stage.fade_color == glm::vec4{0};
                    material = {.blend = glows ? Blend::additive : Blend::alpha,
                                .lit = false,
                                .vertex_colors = true};
                    material.base.texture = frame::stand_in(material.blend, true);
                    pass.animate = {};
                }
                material.two_sided = true;
                material.depth_write = false;
                pass.pass = Pass::blended;
            }
        }
    }

    const ModelInfo& info() const override { return info_; }
    bool reads_parameters() const override { return true; }
    std::unique_ptr<asset::Instance> instantiate(const asset::Setup& setup) const override;
    core::Bounds bounds() const { return {glm::vec3{-reach_}, glm::vec3{reach_}}; }

    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const {
        const Terms terms{.parms = drawing.parameters};
        for (std::size_t i = 0; i < stages_.size(); ++i) {
            const std::vector<asset::MaterialPass>& passes = looks_[i].passes;
            const bool is_colored = std::ranges::any_of(
                passes, [](const auto& pass) { return pass.material.vertex_colors; });
            const auto first = static_cast<std::uint32_t>(view.vertices().size());
            Shaper shaper{stages_[i], drawing.transform, view};
            for (const Particle& particle : particles_of(stages_[i], drawing.time, terms)) {
                shaper.add(particle,
                           is_colored ? color_of(stages_[i], particle, terms) : glm::vec4{1});
            }
            const TriangleRange range{first,
                                      static_cast<std::uint32_t>(view.vertices().size()) - first};
            for (std::size_t k = 0; k < passes.size() && range.count > 0; ++k) {
                passes[k].draw({range,
                                {},
                                {.kind = "particles",
                                 .index = static_cast<int>(i),
                                 .layer = static_cast<int>(k)}},
                               drawing, view);
            }
        }
    }

private:
    ModelInfo info_;
    std::vector<Stage> stages_;
    std::vector<asset::SurfaceMaterial> looks_;
    float reach_ = 0;
};

class ParticleInstance final : public asset::Instance {
public:
    explicit ParticleInstance(const ParticleAsset& asset) : asset_{asset} {}

    void play(const asset::Playback& /*playback*/, Time /*now*/) override {}
    std::optional<std::size_t> sequence() const override { return {}; }
    std::optional<core::Bounds> bounds(Time /*time*/) const override { return asset_.bounds(); }
    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const override {
        if (drawing.in_sight && view.wants_effects()) {
            asset_.draw(drawing, view);
        }
    }

private:
    const ParticleAsset& asset_;
};

std::unique_ptr<asset::Instance> ParticleAsset::instantiate(const asset::Setup& /*setup*/) const {
    return std::make_unique<ParticleInstance>(*this);
}

} // namespace

std::shared_ptr<const asset::Asset> particle_asset(std::string name,
                                                   std::vector<ParticleStage> stages,
                                                   Materials& materials, std::size_t most) {
    return std::make_shared<ParticleAsset>(std::move(name), std::move(stages), materials, most);
}

} // namespace diorama::idtech
