#include "model/import/idtech/lwo_surface.hpp"

#include <algorithm>

namespace diorama::importing::idtech::lwo {
namespace {

using core::tag;
using Projection = ImageMap::Projection;

/// Passes on the tag and the body of each subchunk that is whole.
template <class Read>
void for_subchunks(Fields& chunk, const Read& read) {
    constexpr std::size_t header_bytes = 6;
    while (chunk.remaining() >= header_bytes) {
        const core::Tag id = chunk.tag();
        if (Fields body = chunk.body(2); !body.failed()) {
            read(id, body);
        }
    }
}

/// None unless the block is an image that is switched on and gives the colour.
std::optional<ImageMap> read_block(Fields& block) {
    ImageMap image;
    bool gives_color = false;
    bool enabled = true;
    for_subchunks(block, [&](core::Tag id, Fields& body) {
        if (id == tag("IMAP")) {
            body.text();
            for_subchunks(body, [&](core::Tag inner, Fields& value) {
                gives_color |= inner == tag("CHAN") && value.tag() == tag("COLR");
                enabled &= inner != tag("ENAB") || value.integer(2) != 0;
            });
        } else if (id == tag("TMAP")) {
            for_subchunks(body, [&](core::Tag inner, Fields& value) {
                if (inner == tag("CNTR") || inner == tag("SIZE")) {
                    (inner == tag("CNTR") ? image.center : image.size) = value.vector();
                }
            });
        } else if (id == tag("PROJ")) {
            image.projection = static_cast<Projection>(body.integer(2));
        } else if (id == tag("AXIS")) {
            image.axis = static_cast<int>(std::min(body.integer(2), 2U));
        } else if (id == tag("IMAG")) {
            image.clip = body.index();
        } else if (id == tag("WRPW") || id == tag("WRPH")) {
            image.wraps[id == tag("WRPW") ? 0 : 1] = body.number();
        } else if (id == tag("VMAP")) {
            image.uv_map = body.text();
        }
    });
    return gives_color && enabled ? std::optional{image} : std::nullopt;
}

void read_lwo2_surface(Fields& chunk, Surface& surface) {
    constexpr std::uint32_t both_sides = 3;
    chunk.text(); // The surface that it was copied from.
    for_subchunks(chunk, [&](core::Tag id, Fields& body) {
        if (id == tag("COLR")) {
            surface.color = body.vector();
        } else if (id == tag("DIFF")) {
            surface.diffuse = body.number();
        } else if (id == tag("LUMI")) {
            surface.luminosity = body.number();
        } else if (id == tag("TRAN")) {
            surface.transparency = body.number();
        } else if (id == tag("SMAN")) {
            surface.smoothing_radians = body.number();
        } else if (id == tag("SIDE")) {
            surface.two_sided = body.integer(2) == both_sides;
        } else if (id == tag("BLOK") && !surface.image) {
            surface.image = read_block(body);
        }
    });
}

std::optional<ImageMap> lwob_image_named(std::string_view kind) {
    constexpr auto kinds = std::to_array<std::string_view>(
        {"Planar Image Map", "Cylindrical Image Map", "Spherical Image Map", "Cubic Image Map"});
    const auto found = std::ranges::find(kinds, kind);
    if (found == kinds.end()) {
        return std::nullopt;
    }
    return ImageMap{.projection = static_cast<Projection>(found - kinds.begin())};
}

void read_lwob_image_field(core::Tag id, Fields& body, ImageMap& image) {
    if (id == tag("TIMG")) {
        const std::string_view path = body.text();
        image.path = path == "(none)" ? "" : path;
    } else if (id == tag("TFLG")) {
        image.axis = std::min(std::countr_zero(body.integer(2)), 2);
    } else if (id == tag("TCTR") || id == tag("TSIZ")) {
        (id == tag("TCTR") ? image.center : image.size) = body.vector();
    }
}

void read_lwob_surface(Fields& chunk, Surface& surface) {
    constexpr std::uint32_t smooth = 1U << 2;
    constexpr std::uint32_t both_sides = 1U << 8;
    constexpr float default_smoothing_radians = 89.5F * core::radians_per_degree;
    constexpr std::array texture_starts{tag("CTEX"), tag("DTEX"), tag("STEX"), tag("RTEX"),
                                        tag("TTEX"), tag("LTEX"), tag("BTEX")};
    const auto share = [](Fields& body) { return static_cast<float>(body.integer(2)) / 256; };
    bool in_image = false; // The fields of a texture follow the subchunk that starts it.
    for_subchunks(chunk, [&](core::Tag id, Fields& body) {
        if (id == tag("COLR")) {
            surface.color = glm::vec3{body.integer(1), body.integer(1), body.integer(1)} / 255.0F;
        } else if (id == tag("FLAG")) {
            const std::uint32_t flags = body.integer(2);
            surface.smoothing_radians = (flags & smooth) != 0 ? default_smoothing_radians : 0;
            surface.two_sided = (flags & both_sides) != 0;
        } else if (id == tag("DIFF")) {
            surface.diffuse = share(body);
        } else if (id == tag("LUMI")) {
            surface.luminosity = share(body);
        } else if (id == tag("TRAN")) {
            surface.transparency = share(body);
        } else if (id == tag("SMAN")) {
            surface.smoothing_radians = body.number();
        } else if (id == tag("CTEX") && !surface.image) {
            surface.image = lwob_image_named(body.text());
            in_image = surface.image.has_value();
        } else if (std::ranges::count(texture_starts, id) > 0) {
            in_image = false;
        } else if (in_image) {
            read_lwob_image_field(id, body, *surface.image);
        }
    });
}

/// Across, up and along an axis, as seen by someone who looks down it.
glm::vec3 seen_along(int axis, glm::vec3 v) {
    return axis == 0 ? glm::vec3{v.z, v.y, v.x} : axis == 1 ? glm::vec3{v.x, v.z, v.y} : v;
}

/// The share of a full turn about an axis, from 0 to 1.
float longitude_about(int axis, glm::vec3 v) {
    const float radians =
        axis == 0 ? std::atan2(v.z, -v.y) : std::atan2(-v.x, axis == 1 ? v.z : -v.y);
    return glm::fract(radians / (2 * core::pi));
}

} // namespace

glm::vec2 ImageMap::project(glm::vec3 point, glm::vec3 polygon_normal,
                            glm::vec3 polygon_center) const {
    int along = axis;
    if (projection == Projection::cubic) {
        const glm::vec3 lean = glm::abs(polygon_normal);
        along = lean.x >= std::max(lean.y, lean.z) ? 0 : lean.y >= lean.z ? 1 : 2;
    }
    const glm::vec3 at = seen_along(along, (point - center) / size);
    if (projection != Projection::cylindrical && projection != Projection::spherical) {
        return {0.5F + at.x, 0.5F - at.y};
    }
    // A polygon that lies across the seam keeps all its corners on the side of its centre.
    const float middle = longitude_about(along, polygon_center - center);
    const float radius = std::hypot(at.x, at.y);
    const float aside = std::remainder(longitude_about(along, point - center) - middle, 1.0F);
    const float u = (radius > 0 ? middle + aside : middle) * wraps.x;
    return {u, projection == Projection::cylindrical
                   ? 0.5F - at.z
                   : (0.5F - std::atan2(at.z, radius) / core::pi) * wraps.y};
}

Surface read_surface(Fields& chunk, bool is_lwob) {
    Surface surface{.name = chunk.text()};
    (is_lwob ? read_lwob_surface : read_lwo2_surface)(chunk, surface);
    return surface;
}

} // namespace diorama::importing::idtech::lwo
