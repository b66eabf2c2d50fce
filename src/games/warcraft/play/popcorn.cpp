#include "games/warcraft/play/popcorn.hpp"

#include "core/math.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace diorama::warcraft {
namespace {

/// A guide is a list such as "Always=on, Death=off". The longest name that starts the sequence's
/// decides.
bool runs_in(std::string_view sequence, std::string_view guide) {
    bool runs = core::trim(guide).empty();
    std::size_t longest = 0;
    for (const std::string_view rule : core::split(guide, ",\n")) {
        const std::vector<std::string_view> sides = core::split(rule, "=");
        if (sides.empty()) {
            continue;
        }
        const std::string_view name = core::equal_ignoring_case(sides[0], "always") ? "" : sides[0];
        if (name.size() >= longest && core::starts_ignoring_case(core::trim(sequence), name)) {
            longest = name.size();
            runs = sides.size() == 1 || core::equal_ignoring_case(sides[1], "on");
        }
    }
    return runs;
}

mdx::Track<float> rate_by_sequence(float rate, std::string_view guide, const mdx::Model& model) {
    std::vector<mdx::Sequence> sequences = model.sequences;
    std::ranges::stable_sort(sequences, {}, &mdx::Sequence::start_ms);
    mdx::Track<float> track;
    for (const mdx::Sequence& sequence : sequences) {
        track.times_ms.push_back(static_cast<std::int32_t>(sequence.start_ms));
        track.values.push_back(runs_in(sequence.name.value, guide) ? rate : 0);
    }
    return track;
}

float particle_size_for(const mdx::Model& model) {
    core::Bounds box;
    for (const mdx::Geoset& geoset : model.geosets) {
        std::ranges::for_each(geoset.positions, [&](glm::vec3 point) { box.add(point); });
    }
    constexpr float largest = 10;
    const float size = 0.07F * glm::length(box.size());
    return size > 0 && size < largest ? size : largest;
}

bool is_flame(const mdx::PopcornEmitter& effect) {
    const std::string name = core::lower_case(effect.node.name.value + effect.path.value);
    return std::ranges::any_of(std::array{"fire", "flame", "torch", "burn"}, [&](const char* word) {
        return name.find(word) != std::string::npos;
    });
}

} // namespace

mdx::ParticleEmitter stand_in_for(const mdx::PopcornEmitter& effect, const mdx::Model& model) {
    constexpr float rate = 24;
    const float size = particle_size_for(model);
    const bool burns = is_flame(effect);
    mdx::ParticleEmitter emitter{.node = effect.node,
                                 .speed = {3 * size},
                                 .variation = {0.3F},
                                 .latitude_degrees = {burns ? 10.0F : 60.0F},
                                 .life_s = 0.9F,
                                 .rate = {rate},
                                 .filter = mdx::ParticleFilter::additive,
                                 .middle_time = 0.3F,
                                 .alphas = {160, 220, 0},
                                 .sizes = {0.7F * size, size, 0.3F * size},
                                 .visibility = effect.visibility};
    emitter.node.flags = mdx::ParticleEmitter::unshaded;
    if (!model.sequences.empty()) {
        emitter.rate.track = rate_by_sequence(rate, effect.visibility_guide.value, model);
    }
    // Stock models leave the colour black where the effect does not use it.
    const glm::vec3 tint = effect.color.value == glm::vec3{0} ? glm::vec3{1} : effect.color.value;
    emitter.colors =
        burns ? std::array{glm::vec3{1, 0.8F, 0.4F} * tint, glm::vec3{1, 0.45F, 0.1F} * tint,
                           glm::vec3{0.6F, 0.1F, 0} * tint}
              : std::array{0.2F * tint, 0.25F * tint, 0.2F * tint};
    return emitter;
}

} // namespace diorama::warcraft
