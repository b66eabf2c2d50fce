#include "preview/section.hpp"

#include "frame/view_builder.hpp"

namespace diorama::preview {
namespace {

using Line = std::array<glm::vec2, 2>;

constexpr Color cut_color{1, 0.9F, 0.25F, 1};

/// Where the solid triangles cross the height. `below` gets the box of all that lies under it.
std::vector<Line> cut_of(const View& view, float height, core::Bounds& below) {
    std::vector<Line> lines;
    for (const Item& item : view.items(Pass::solid)) {
        for (std::size_t i = 0; i < triangle_count(view, item); ++i) {
            const std::array<LooseVertex, 3> corners = triangle(view, item, i);
            std::vector<glm::vec2> ends;
            for (std::size_t k = 0; k < 3; ++k) {
                const glm::vec3 a = core::to_glm(corners[k].position);
                const glm::vec3 b = core::to_glm(corners[(k + 1) % 3].position);
                if (a.z < height) {
                    below.add(a);
                }
                if ((a.z < height) != (b.z < height)) {
                    ends.emplace_back(glm::mix(a, b, (height - a.z) / (b.z - a.z)));
                    below.add({ends.back(), height});
                }
            }
            if (ends.size() == 2) {
                lines.push_back({ends[0], ends[1]});
            }
        }
    }
    return lines;
}

} // namespace

Frame section_frame(const std::shared_ptr<const asset::Asset>& asset, float height,
                    const PictureRequest& picture) {
    Frame frame{.width = picture.width, .height = picture.height};
    View& view = frame.views.emplace_back(View{.background = picture.background});
    {
        const FrameOptions options{.culling = Culling::none, .lighting = false};
        frame::ViewBuilder builder{view, {}, {0, 0, picture.width, picture.height}, options};
        asset->instantiate({})->draw({}, builder);
    }
    view.holds.push_back(asset);
    core::Bounds box;
    const std::vector<Line> lines = cut_of(view, height, box);
    if (box.empty()) {
        box = {glm::vec3{0}, glm::vec3{0}};
    }
    const glm::vec2 pixels{picture.width, picture.height};
    const glm::vec2 fit = (glm::vec2{box.size()} + 1.0F) * 1.04F / pixels;
    const float pixel = std::max(fit.x, fit.y);
    const glm::vec3 scale{2.0F / (pixels * pixel), -2 / (std::max(height - box.low.z, 0.0F) + 1)};
    glm::mat4 to_clip{glm::mat3{scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z}};
    to_clip[3] = {-glm::vec3{glm::vec2{box.center()}, height} * scale - glm::vec3{0, 0, 1}, 1};
    view.world_to_eye = {};
    view.projection = core::plain(to_clip);

    const auto first = static_cast<std::uint32_t>(view.vertices.size());
    for (const auto& [from, to] : lines) {
        const glm::vec2 along = core::unit_or({to - from, 0}, {1, 0, 0}) * pixel * 0.75F;
        const glm::vec2 aside{-along.y, along.x};
        const std::array corners{from - along - aside, from - along + aside, to + along - aside,
                                 to + along + aside};
        for (const int corner : {0, 2, 3, 0, 3, 1}) {
            view.vertices.push_back(
                {{corners[corner].x, corners[corner].y, height - 0.5F}, {}, cut_color});
        }
    }
    view.passes.back().push_back(
        {TriangleRange{first, static_cast<std::uint32_t>(view.vertices.size()) - first},
         {.depth_test = false, .two_sided = true, .lit = false}});
    return frame;
}

Frame aerial_frame(const std::shared_ptr<const asset::Asset>& asset, const asset::AerialPlan& plan,
                   const PictureRequest& picture) {
    // From so far away that no height shifts anything by much.
    constexpr float distance_in_spans = 200;
    constexpr float headroom = 4096;
    const core::Bounds box = core::to_glm(plan.area);
    const Viewport viewport{0, 0, picture.width, picture.height};
    const float span = std::max(box.size().y, box.size().x / frame::aspect_of(viewport));
    const float distance = distance_in_spans * span;
    const float depth = std::min(box.size().z / 2 + headroom, distance / 2);
    const FrameOptions options{
        .camera = {.eye = core::plain(box.center() + glm::vec3{0, 0, distance}),
                   .target = core::plain(box.center()),
                   .up = {0, 1, 0},
                   .fov_degrees =
                       2 * std::atan(0.5F / distance_in_spans) / core::radians_per_degree,
                   .near_clip = distance - depth,
                   .far_clip = distance + depth},
        .width = picture.width,
        .height = picture.height,
        .lighting = picture.lighting,
        .effects = false};
    Frame frame{.width = picture.width, .height = picture.height};
    View& view = frame.views.emplace_back(View{.background = picture.background});
    {
        frame::ViewBuilder builder{view, options.camera, viewport, options};
        builder.set_environment(plan.light);
        asset->instantiate({})->draw({}, builder);
    }
    view.holds.push_back(asset);
    return frame;
}

} // namespace diorama::preview
