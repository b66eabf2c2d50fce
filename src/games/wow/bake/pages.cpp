#include "games/wow/bake/pages.hpp"

#include "image/image.hpp"

#include <numeric>

namespace diorama::wow::bake {
namespace {

constexpr std::size_t shared_page_texels = std::size_t{1} << 21;
/// With several samples to a pixel, one at a triangle's edge is shaded from beyond that edge.
constexpr std::uint32_t padding = 2;

struct Page {
    std::size_t first = 0; ///< Of its charts.
    std::size_t count = 0;
    std::size_t area = 0;
    glm::uvec2 size{0};
};

/// The back of a chart lies to the right of its front.
std::uint32_t side_width(const Chart& chart) {
    return chart.width + 2 * padding;
}

glm::uvec2 padded_size(const Chart& chart) {
    return {side_width(chart) * chart.sides, chart.height + 2 * padding};
}

std::vector<Page> share_out(const Scene& scene, const std::vector<Chart>& charts) {
    const auto group_of = [&](std::size_t i) { return scene.faces[charts[i].faces[0]].group; };
    std::vector<Page> pages;
    for (std::size_t first = 0, end = 0; first < charts.size(); first = end) {
        std::size_t area = 0;
        for (; end < charts.size() && group_of(end) == group_of(first); ++end) {
            area += std::size_t{padded_size(charts[end]).x} * padded_size(charts[end]).y;
        }
        if (pages.empty() || pages.back().area + area > shared_page_texels) {
            pages.push_back({first});
        }
        pages.back().count += end - first;
        pages.back().area += area;
    }
    return pages;
}

/// On shelves, the tallest first. Sets the page's size, and answers with each chart's corner.
std::vector<glm::uvec2> pack(std::span<const Chart> charts, Page& page) {
    std::vector<std::size_t> order(charts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t i) { return charts[i].height; });
    page.size.x = static_cast<std::uint32_t>(std::sqrt(1.1 * static_cast<double>(page.area)));
    for (const Chart& chart : charts) {
        page.size.x = std::max(page.size.x, padded_size(chart).x);
    }
    std::vector<glm::uvec2> corners(charts.size());
    glm::uvec2 next{0};
    for (const std::size_t i : order) {
        const glm::uvec2 size = padded_size(charts[i]);
        next = next.x + size.x > page.size.x ? glm::uvec2{0, page.size.y} : next;
        corners[i] = next;
        next.x += size.x;
        page.size.y = std::max(page.size.y, next.y + size.y);
    }
    return corners;
}

/// The padding repeats the edge, and a texel that no face comes near repeats the last that one did.
void paint(const Chart& chart, glm::uvec2 corner, const std::vector<Texel>& texels,
           const std::vector<glm::vec3>& light, Image& image) {
    const auto inner = [](std::uint32_t padded, std::uint32_t size) {
        return std::clamp(padded, padding, size - 1 + padding) - padding;
    };
    glm::vec3 shown{0};
    for (std::uint32_t y = 0; y < padded_size(chart).y; ++y) {
        for (std::uint32_t x = 0; x < padded_size(chart).x; ++x) {
            const std::size_t row = x / side_width(chart) * chart.height + inner(y, chart.height);
            const std::size_t texel =
                chart.first + row * chart.width + inner(x % side_width(chart), chart.width);
            shown = texels[texel].used() ? to_display(light[texel]) / 2.0F : shown;
            const std::size_t pixel = std::size_t{corner.y + y} * image.width + corner.x + x;
            for (int channel = 0; channel < 3; ++channel) {
                image.pixels[4 * pixel + channel] = to_byte(shown[channel]);
            }
        }
    }
}

void place_corners(const Chart& chart, glm::uvec2 corner, const Page& page, const Atlas& atlas,
                   std::vector<LightmapCorner>& corners) {
    const auto fixed = [](float texels, std::uint32_t size) {
        return static_cast<std::uint16_t>(std::lround(texels / static_cast<float>(size) * 65535));
    };
    const auto back_shift = static_cast<float>((chart.sides - 1) * side_width(chart));
    for (const std::size_t face : chart.faces) {
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::vec2 at = glm::vec2{corner + padding} + atlas.place(face).corners[i] + 0.5F;
            corners[3 * face + i] = {fixed(at.x, page.size.x), fixed(at.y, page.size.y),
                                     fixed(back_shift, page.size.x)};
        }
    }
}

} // namespace

Lightmaps make_pages(const Job& job, const Atlas& atlas, const std::vector<Texel>& texels,
                     const std::vector<glm::vec3>& light) {
    const Scene& scene = job.scene;
    std::vector<Page> pages = share_out(scene, atlas.charts());
    Lightmaps lightmaps{.pages = std::vector<core::Bytes>(pages.size()),
                        .groups =
                            std::vector<GroupLightmap>(scene.rooms.size(), {.page = nothing})};
    std::vector<LightmapCorner> corners(3 * scene.wall_count);
    job.workers.for_each(pages.size(), 1, [&](std::size_t index) {
        Page& page = pages[index];
        const auto charts = std::span{atlas.charts()}.subspan(page.first, page.count);
        const std::vector<glm::uvec2> places = pack(charts, page);
        Image image{static_cast<int>(page.size.x), static_cast<int>(page.size.y),
                    core::Bytes(std::size_t{4} * page.size.x * page.size.y, 255)};
        for (std::size_t i = 0; i < charts.size(); ++i) {
            paint(charts[i], places[i], texels, light, image);
            place_corners(charts[i], places[i], page, atlas, corners);
            lightmaps.groups[scene.faces[charts[i].faces[0]].group].page =
                static_cast<std::uint32_t>(index);
        }
        lightmaps.pages[index] = image::encode_png(image);
    });
    job.workers.for_each(scene.rooms.size(), 1, [&](std::size_t i) {
        const Room& room = scene.rooms[i];
        const auto own = std::span{corners}.subspan(3 * room.first_face, 3 * room.face_count);
        lightmaps.groups[i].corners = pack_corners({own.begin(), own.end()});
    });
    return lightmaps;
}

} // namespace diorama::wow::bake
