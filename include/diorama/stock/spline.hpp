// The curve in a `curve_` key, along which a mover can travel.
#pragma once

#include "diorama/geometry.hpp"

#include <string_view>
#include <vector>

namespace diorama::stock {

class Spline {
public:
    Spline() = default;
    /// From a key and its value, as in "curve_CatmullRomSpline 2 ( 0 0 0 8 0 0 )".
    explicit Spline(std::string_view text);

    bool empty() const { return points_.empty(); }
    /// These two take a share of its length, and it must not be empty.
    Vec3 at(float share) const;
    Vec3 angles_at(float share) const;

private:
    /// The point that ends the piece in which a share lies.
    std::size_t piece_at(float share) const;

    std::vector<Vec3> points_;   ///< Close together.
    std::vector<float> lengths_; ///< Up to each.
};

} // namespace diorama::stock
