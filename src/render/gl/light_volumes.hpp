// Chooses, of the lights that have a volume, those that reach each item.
#pragma once

#include "core/math.hpp"
#include "diorama/frame.hpp"

namespace diorama::render {

class LightVolumes {
public:
    /// What the shader takes for one: three rows that lead into its shape; its place and whether
    /// it has one; its colour and its VolumeKind.
    using Packed = std::array<glm::vec4, 5>;

    void load(const View& view);

    /// Those that reach the item, or the strongest of them when there are more than a program
    /// takes. They hold until the next call.
    std::span<const Packed> reaching(const View& view, const Item& item);

private:
    struct Placed {
        Packed packed;
        core::Bounds bounds;
    };

    void add(const Light& light, const LightVolume& volume, Vec3 color, bool is_ambient);

    std::vector<Placed> all_;
    std::vector<std::pair<float, std::size_t>> ranks_;
    std::vector<Packed> chosen_;
};

} // namespace diorama::render
