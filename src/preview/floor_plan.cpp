#include "preview/floor_plan.hpp"

#include "api/input.hpp"
#include "asset/instance.hpp"
#include "core/try.hpp"
#include "preview/section.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::preview {
namespace {

using Room = asset::FloorPlan::Room;

constexpr Color shell_color{0.36F, 0.38F, 0.42F, 1};
constexpr Color door_color{1, 0.93F, 0.25F, 1};

/// Hues a golden angle apart, so that neighbours differ; darker where a floor is low in its room.
Color room_color(std::size_t index, float height_share) {
    const glm::vec3 hue =
        glm::fract(0.55F + 0.618034F * static_cast<float>(index) + glm::vec3{0, 2, 1} / 3.0F);
    const glm::vec3 pure = glm::clamp(glm::abs(hue * 6.0F - 3.0F) - 1.0F, 0.0F, 1.0F);
    return core::plain(glm::vec4{(0.3F + 0.4F * pure) * (0.85F + 0.4F * height_share), 1});
}

float area_of(const collision::Triangle& triangle) {
    return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]).z / 2;
}

struct Placed {
    core::Bounds box;
    glm::vec3 middle{0}; ///< Of its floor's area.
    std::size_t sheet = 0;
};

Placed measure(const Room& room) {
    Placed placed;
    float area = 0;
    for (const collision::Triangle& triangle : room.floors) {
        std::ranges::for_each(triangle, [&](glm::vec3 corner) { placed.box.add(corner); });
        placed.middle += (triangle[0] + triangle[1] + triangle[2]) * (area_of(triangle) / 3);
        area += area_of(triangle);
    }
    placed.middle /= std::max(area, 1e-9F);
    return placed;
}

/// Whether one room's floor hides much of the other's.
bool stacked(const Placed& a, const Placed& b) {
    const auto footprint = [](glm::vec3 size) {
        return std::max(size.x, 0.0F) * std::max(size.y, 0.0F);
    };
    const float shared =
        footprint(glm::min(a.box.high, b.box.high) - glm::max(a.box.low, b.box.low));
    return std::abs(a.middle.z - b.middle.z) > 1 &&
           shared > 0.3F * std::min(footprint(a.box.size()), footprint(b.box.size()));
}

/// Puts each indoor room on the sheet after the highest that has a room beneath it.
std::vector<Placed> deal_to_sheets(const std::vector<Room>& rooms) {
    std::vector<Placed> placed(rooms.size());
    std::ranges::transform(rooms, placed.begin(), measure);
    std::vector<std::size_t> order(rooms.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t i) { return !rooms[i].indoors || placed[i].box.empty(); });
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return placed[i].middle.z; });
    for (auto upper = order.begin(); upper != order.end(); ++upper) {
        for (const std::size_t lower : std::span{order.begin(), upper}) {
            if (stacked(placed[lower], placed[*upper])) {
                placed[*upper].sheet = std::max(placed[*upper].sheet, placed[lower].sheet + 1);
            }
        }
    }
    return placed;
}

/// Draws flat shapes, in the building's units, onto a grid of sheets.
class LineList {
public:
    LineList(const core::Bounds& box, std::size_t sheets, View& view)
        : view_{view}, center_{box.center()} {
        const glm::vec2 size = glm::max(glm::vec2{box.size()}, 1e-3F) * 1.08F;
        pixels_ = glm::vec2{view.viewport.width, view.viewport.height};
        for (std::size_t columns = 1; columns <= sheets; ++columns) {
            const glm::vec2 grid{columns, (sheets + columns - 1) / columns};
            const glm::vec2 fit = pixels_ / (grid * size);
            if (std::min(fit.x, fit.y) > scale_) {
                scale_ = std::min(fit.x, fit.y);
                grid_ = grid;
            }
        }
    }

    void turn_to(std::size_t sheet) {
        const auto columns = static_cast<std::size_t>(grid_.x);
        origin_ = (glm::vec2{sheet % columns, sheet / columns} + 0.5F) / grid_ * pixels_;
    }

    glm::vec2 on_page(glm::vec3 point) const {
        return origin_ + glm::vec2{point - center_} * glm::vec2{scale_, -scale_};
    }

    void fill(const collision::Triangle& triangle, Color color) {
        std::ranges::for_each(triangle, [&](glm::vec3 corner) { put(on_page(corner), color); });
    }

    void stroke(glm::vec2 from, glm::vec2 to, float width, Color color) {
        const glm::vec2 along =
            glm::vec2{core::unit_or({to - from, 0}, {1, 0, 0})} * (width * pen_size() / 2);
        const glm::vec2 aside{-along.y, along.x};
        from -= along;
        to += along;
        for (const glm::vec2 corner :
             {from - aside, from + aside, to + aside, from - aside, to + aside, to - aside}) {
            put(corner, color);
        }
    }

    /// In seven segments, with a dark outline.
    void number(std::size_t value, glm::vec2 middle) {
        constexpr std::array<int, 10> lit{0x3F, 0x06, 0x5B, 0x4F, 0x66,
                                          0x6D, 0x7D, 0x07, 0x7F, 0x6F};
        constexpr std::array<std::array<float, 4>, 7> segments{{{-1, -2, 1, -2},
                                                                {1, -2, 1, 0},
                                                                {1, 0, 1, 2},
                                                                {-1, 2, 1, 2},
                                                                {-1, 0, -1, 2},
                                                                {-1, -2, -1, 0},
                                                                {-1, 0, 1, 0}}};
        const std::string digits = std::to_string(value);
        const float unit = 2.2F * pen_size();
        for (const auto& [width, color] : {std::pair{3.4F, Color{0, 0, 0, 1}}, {1.3F, Color{}}}) {
            for (std::size_t i = 0; i < digits.size(); ++i) {
                const glm::vec2 at =
                    middle +
                    glm::vec2{(static_cast<float>(2 * i + 1) - static_cast<float>(digits.size())) *
                                  1.8F * unit,
                              0};
                for (std::size_t k = 0; k < segments.size(); ++k) {
                    if (((lit[digits[i] - '0'] >> k) & 1) != 0) {
                        const auto [x, y, to_x, to_y] = segments[k];
                        stroke(at + glm::vec2{x, y} * unit, at + glm::vec2{to_x, to_y} * unit,
                               width, color);
                    }
                }
            }
        }
    }

private:
    float pen_size() const { return std::clamp(std::min(pixels_.x, pixels_.y) / 512, 1.0F, 1.5F); }

    void put(glm::vec2 pixel, Color color) {
        view_.vertices.push_back(
            {{2 * pixel.x / pixels_.x - 1, 1 - 2 * pixel.y / pixels_.y, 0}, {}, color});
    }

    View& view_;
    glm::vec3 center_;
    glm::vec2 pixels_;
    glm::vec2 grid_{1};
    glm::vec2 origin_{0};
    float scale_ = 0;
};

void draw_sheet(const asset::FloorPlan& plan, const std::vector<Placed>& placed, std::size_t sheet,
                LineList& lines) {
    const bool has_rooms = std::ranges::any_of(plan.rooms, &Room::indoors);
    const auto is_here = [&](std::size_t i) {
        return (plan.rooms[i].indoors || !has_rooms) && placed[i].sheet == sheet &&
               !placed[i].box.empty();
    };
    lines.turn_to(sheet);
    for (const bool shell : {true, false}) {
        for (std::size_t i = 0; i < plan.rooms.size(); ++i) {
            if (shell ? plan.rooms[i].indoors : !is_here(i)) {
                continue;
            }
            std::vector<collision::Triangle> floors = plan.rooms[i].floors;
            std::ranges::stable_sort(floors, {}, [](const collision::Triangle& one) {
                return one[0].z + one[1].z + one[2].z;
            });
            for (const collision::Triangle& floor : floors) {
                const float share =
                    ((floor[0].z + floor[1].z + floor[2].z) / 3 - placed[i].box.low.z) /
                    std::max(placed[i].box.size().z, 1.0F);
                lines.fill(floor, shell ? shell_color : room_color(i, share));
            }
        }
    }
    for (const asset::FloorPlan::Door& door : plan.doors) {
        for (std::size_t i = 0; i < door.corners.size() && std::ranges::any_of(door.rooms, is_here);
             ++i) {
            lines.stroke(lines.on_page(door.corners[i]),
                         lines.on_page(door.corners[(i + 1) % door.corners.size()]), 2.5F,
                         door_color);
        }
    }
    for (std::size_t i = 0; i < plan.rooms.size(); ++i) {
        if (is_here(i)) {
            lines.number(i, lines.on_page(placed[i].middle));
        }
    }
}

} // namespace

Frame plan_frame(const asset::FloorPlan& plan, const PictureRequest& picture) {
    Frame frame{.width = picture.width, .height = picture.height};
    // Both of its matrices are left as they are, so that vertices are given in clip space.
    View& view = frame.views.emplace_back(
        View{.viewport = {0, 0, picture.width, picture.height}, .background = picture.background});

    const std::vector<Placed> placed = deal_to_sheets(plan.rooms);
    core::Bounds box;
    std::size_t sheets = 0;
    for (const Placed& room : placed) {
        if (!room.box.empty()) {
            box.add(room.box.low);
            box.add(room.box.high);
            sheets = std::max(sheets, room.sheet + 1);
        }
    }
    LineList lines{box, sheets, view};
    for (std::size_t sheet = 0; sheet < sheets; ++sheet) {
        draw_sheet(plan, placed, sheet, lines);
    }
    view.passes[static_cast<std::size_t>(Pass::solid)].push_back(
        {TriangleRange{0, static_cast<std::uint32_t>(view.vertices.size())},
         {.two_sided = true, .lit = false}});
    return frame;
}

Result<Frame> plan_frame(asset::Document& document, const Request& request,
                         const Observer& observer) {
    const auto asset = document.loader().asset(document);
    DIORAMA_TRY(asset);
    if (const std::optional<asset::AerialPlan> aerial = document.aerial_plan()) {
        if (request.picture.cut) {
            return core::caller_error("usage", request.input.file,
                                      "--cut is for the plan of an id Tech map");
        }
        DIORAMA_TRY(api::report(document.loader().warnings().take(), request.input, observer));
        return aerial_frame(*asset, *aerial, request.picture);
    }
    if (const std::optional<float> height = document.plan_height()) {
        DIORAMA_TRY(api::report(document.loader().warnings().take(), request.input, observer));
        return section_frame(*asset, request.picture.cut.value_or(*height), request.picture);
    }
    const std::unique_ptr<asset::Instance> instance = (*asset)->instantiate({});
    if (instance->cell_graph() == nullptr) {
        return core::caller_error("not-a-building", request.input.file,
                                  "only a building or a map has a floor plan");
    }
    const asset::FloorPlan plan = instance->cell_graph()->floor_plan();
    std::vector<Diagnostic> warnings = document.loader().warnings().take();
    std::ranges::move(instance->take_warnings(), std::back_inserter(warnings));
    DIORAMA_TRY(api::report(warnings, request.input, observer));
    return plan_frame(plan, request.picture);
}

} // namespace diorama::preview
