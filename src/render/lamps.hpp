// Choosing the lamps that reach each item.
#pragma once

#include "core/math.hpp"
#include "diorama/frame.hpp"

namespace diorama::render {

class Lamps {
public:
    /// What the shader takes for one: three rows that lead into its shape; its place and whether
    /// it has one; its colour and kind.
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

    std::vector<Placed> all_;
    std::vector<std::pair<float, std::size_t>> ranks_;
    std::vector<Packed> chosen_;
};

} // namespace diorama::render
