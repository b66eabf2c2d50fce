#include "games/wow/bake/filter.hpp"

namespace diorama::wow::bake {
namespace {

constexpr int bits_an_axis = 21;
constexpr float least_alike = 0.8F; ///< As the cosine between two normals.
constexpr float most_step = 0.25F;  ///< Between two planes, in texels.

std::uint64_t cell_of(glm::vec3 position, float width) {
    constexpr float half = 1 << (bits_an_axis - 1);
    const auto along = [&](int axis) {
        const float cell = std::floor(position[axis] / width) + half;
        return static_cast<std::uint64_t>(core::clamp_finite(cell, 1.0F, 2 * half - 2));
    };
    return (along(2) << bits_an_axis | along(1)) << bits_an_axis | along(0);
}

std::size_t eighth_of(float x, float y) {
    // By whether it is below, to the left and steep.
    constexpr std::array<std::uint8_t, 8> eighths{0, 1, 3, 2, 7, 6, 4, 5};
    return eighths[4 * static_cast<std::size_t>(y < 0) + 2 * static_cast<std::size_t>(x < 0) +
                   static_cast<std::size_t>(std::abs(y) > std::abs(x))];
}

} // namespace

Filter::Filter(const std::vector<Texel>& texels, const std::vector<std::uint8_t>& buried,
               float texel_size)
    : texels_{texels}, buried_{buried}, texel_size_{texel_size} {
    for (std::uint32_t i = 0; i < texels.size(); ++i) {
        if (texels[i].used()) {
            entries_.push_back(
                {cell_of(texels[i].position, Texel::view_in_texels * texel_size), i});
        }
    }
    std::ranges::stable_sort(entries_, {}, &Entry::cell);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        if (i == 0 || entries_[i].cell != entries_[i - 1].cell) {
            starts_.push_back(i);
        }
    }
    starts_.push_back(entries_.size());
}

/// From the cell and those around it. Where fine detail crowds them, only every few are taken.
void Filter::collect(std::uint64_t cell, std::vector<Candidate>& candidates) const {
    constexpr std::size_t crowd = 1024;
    std::array<std::span<const Entry>, 9> rows;
    std::size_t count = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::uint64_t middle =
            cell + ((i % 3 - 1) << bits_an_axis) + ((i / 3 - 1) << 2 * bits_an_axis);
        rows[i] = {std::ranges::lower_bound(entries_, middle - 1, {}, &Entry::cell),
                   std::ranges::upper_bound(entries_, middle + 1, {}, &Entry::cell)};
        count += rows[i].size();
    }
    candidates.clear();
    for (const std::span<const Entry> row : rows) {
        for (std::size_t i = 0; i < row.size(); i += count / crowd + 1) {
            if (const std::uint32_t index = row[i].texel; buried_[index] == 0) {
                const Texel& texel = texels_[index];
                candidates.push_back({texel.position, texel.normal, texel.facing, index});
            }
        }
    }
}

void Filter::choose(std::uint32_t index, std::span<const Candidate> candidates,
                    std::vector<Neighbour>& neighbours) const {
    const Texel& texel = texels_[index];
    const bool buried = buried_[index] != 0;
    const float view_squared = squared(Texel::view_in_texels * texel_size_);
    const glm::mat3 basis = basis_around(texel.facing);
    const float own = buried ? 1e-12F : 1;
    neighbours.assign(1, {index, own, own});
    // Most fail, in no order that can be foreseen, so they are sifted without a branch.
    thread_local std::vector<const Candidate*> near;
    near.resize(std::max(near.size(), candidates.size()));
    const Candidate** end = near.data();
    for (const Candidate& other : candidates) {
        const glm::vec3 offset = other.position - texel.position;
        *end = &other;
        end += static_cast<int>(glm::dot(offset, offset) < view_squared) &
               static_cast<int>(glm::dot(other.normal, texel.normal) > least_alike);
    }
    for (const Candidate* other : std::span{near.data(), end}) {
        const glm::vec3 offset = other->position - texel.position;
        if (other->texel == index || std::abs(glm::dot(offset, other->facing + texel.facing)) >
                                         2 * most_step * texel_size_) {
            continue;
        }
        const float alike = glm::dot(other->normal, texel.normal);
        const float part = glm::dot(offset, offset) / view_squared;
        const float view =
            texel.view[eighth_of(glm::dot(offset, basis[0]), glm::dot(offset, basis[1]))];
        if (!buried && part > squared(view / 255)) {
            continue;
        }
        const float likeness = squared((alike - least_alike) / (1 - least_alike));
        const float wide = squared(1 - part);
        const float narrow = squared(squared(squared(wide))) * squared(likeness);
        neighbours.push_back({other->texel, buried ? narrow : wide * likeness, narrow});
    }
}

void Filter::for_each(
    Job& job, float done,
    const std::function<void(std::size_t, std::span<const Neighbour>)>& visit) const {
    job.for_each(starts_.size() - 1, done, [&](std::size_t cell, Rays& /*rays*/) {
        thread_local std::vector<Candidate> candidates;
        thread_local std::vector<Neighbour> neighbours;
        collect(entries_[starts_[cell]].cell, candidates);
        for (std::size_t i = starts_[cell]; i < starts_[cell + 1]; ++i) {
            choose(entries_[i].texel, candidates, neighbours);
            visit(entries_[i].texel, neighbours);
        }
    });
}

} // namespace diorama::wow::bake
