#include "frame/sprite_trimmer.hpp"

#include <algorithm>

namespace diorama::frame {
namespace {

using core::to_glm;

constexpr float least_side = 24; ///< In pixels. A smaller sprite is not worth the trouble.
/// In pixels: how far filtering between two mipmaps can smear a texel.
constexpr float blur = 3;
constexpr std::size_t most_cells = 1024;

bool can_trim(const Material& material) {
    return (material.blend == Blend::alpha || material.blend == Blend::additive) &&
           !material.depth_write && material.uv == UvTransform{} &&
           material.base.texture != nullptr && !material.base.texture->levels.empty();
}

/// The least length that a side has on the screen, or zero if it reaches behind the eye.
float shortest_side(const Sprite& sprite, const glm::mat4& to_clip, glm::vec2 half_picture) {
    const glm::vec4 center = to_clip * glm::vec4{to_glm(sprite.center), 1};
    const glm::vec4 right = to_clip * glm::vec4{to_glm(sprite.right), 0};
    const glm::vec4 up = to_clip * glm::vec4{to_glm(sprite.up), 0};
    const float slant = std::abs(right.w) + std::abs(up.w);
    if (!(center.w > 4 * slant)) {
        return 0;
    }
    const auto seen = [&](glm::vec4 axis) {
        return (glm::vec2{axis} - glm::vec2{center} * (axis.w / center.w)) * half_picture * 2.0F /
               (center.w + 2 * slant);
    };
    const glm::vec2 across = seen(right);
    const glm::vec2 down = seen(up);
    return std::abs(across.x * down.y - across.y * down.x) /
           std::max(glm::length(across), glm::length(down));
}

} // namespace

void SpriteTrimmer::free_unowned() {
    std::erase_if(known_, [](const auto& entry) { return entry.second.owner.expired(); });
}

const SpriteTrimmer::Profile* SpriteTrimmer::profile_of(const Texture& texture, const Cell& cell) {
    Known& known = known_[&texture];
    if (const auto found = known.profiles.find(cell); found != known.profiles.end()) {
        return &found->second;
    }
    if (known.profiles.size() >= most_cells) {
        return nullptr;
    }
    known.owner = texture.weak_from_this();
    const Image& image = texture.levels[0];
    const auto [left, top, right, bottom] = cell;
    std::vector<glm::u8vec4> columns(right - left, glm::u8vec4{0});
    std::vector<glm::u8vec4> rows(bottom - top, glm::u8vec4{0});
    for (std::size_t y = 0; y < rows.size(); ++y) {
        const std::uint8_t* texel = &image.pixels[4 * ((top + y) * image.width + left)];
        glm::u8vec4 most{0};
        for (glm::u8vec4& column : columns) {
            const glm::u8vec4 own{texel[0], texel[1], texel[2], texel[3]};
            column = glm::max(column, own);
            most = glm::max(most, own);
            texel += 4;
        }
        rows[y] = most;
    }
    Profile& profile = known.profiles[cell];
    for (std::size_t side = 0; side < 4; ++side) {
        std::vector<glm::u8vec4>& lines = side % 2 == 0 ? columns : rows;
        glm::u8vec4 most{0};
        for (const glm::u8vec4 line : lines) {
            most = glm::max(most, line);
            profile.alpha[side].push_back(most.a);
            profile.brightness[side].push_back(std::max({most.r, most.g, most.b}));
        }
        std::ranges::reverse(lines);
    }
    return &profile;
}

void SpriteTrimmer::trim(Sprite& sprite, const Material& material, float pixels) {
    const Image& image = material.base.texture->levels[0];
    const glm::vec2 size{image.width, image.height};
    const glm::vec2 from = to_glm(sprite.top_left) * size;
    const glm::vec2 to = to_glm(sprite.bottom_right) * size;
    if (!(from.x >= 0 && from.y >= 0 && from.x < to.x && from.y < to.y && to.x <= size.x &&
          to.y <= size.y)) {
        return;
    }
    const glm::ivec2 low{from};
    const glm::ivec2 high{glm::ceil(to)};
    const Profile* profile = profile_of(*material.base.texture, {low.x, low.y, high.x, high.y});
    if (profile == nullptr) {
        return;
    }
    // A texel under one of these levels is cut off, or gives less than half of a level.
    const float alpha = sprite.color.a * material.color.a;
    const float least_alpha = std::max(material.alpha_cutoff * 255, 0.5F) / alpha;
    // Light from a room can double a colour.
    const glm::vec3 tint = glm::vec3{to_glm(sprite.color) * to_glm(material.color)} * alpha;
    const float least_brightness =
        material.blend == Blend::additive
            ? 0.5F / (std::max({tint.r, tint.g, tint.b}) * (material.lit ? 2.0F : 1.0F))
            : 0;
    std::array<float, 4> margins{}; // As shares of its sides.
    for (std::size_t side = 0; side < margins.size(); ++side) {
        const auto empty_lines = [](const std::vector<std::uint8_t>& levels, float least) {
            return static_cast<float>(std::ranges::lower_bound(levels, least, std::less{}) -
                                      levels.begin());
        };
        const float lines = std::max(empty_lines(profile->alpha[side], least_alpha),
                                     empty_lines(profile->brightness[side], least_brightness));
        const int axis = static_cast<int>(side % 2);
        margins[side] = std::max((lines - 2) / (to - from)[axis] - blur / pixels, 0.0F);
    }
    const glm::vec2 start{margins[0], margins[1]};
    const glm::vec2 end = glm::max(1.0F - glm::vec2{margins[2], margins[3]}, start);
    const glm::vec2 shift = start + end - 1.0F;
    sprite.center = core::plain(to_glm(sprite.center) + to_glm(sprite.right) * shift.x -
                                to_glm(sprite.up) * shift.y);
    sprite.right = core::plain(to_glm(sprite.right) * (end.x - start.x));
    sprite.up = core::plain(to_glm(sprite.up) * (end.y - start.y));
    sprite.top_left = core::plain(glm::mix(from, to, start) / size);
    sprite.bottom_right = core::plain(glm::mix(from, to, end) / size);
}

void SpriteTrimmer::trim(const View& view, std::vector<Sprite>& sprites) {
    sprites = view.sprites;
    const glm::mat4 to_clip = to_glm(view.projection) * to_glm(view.world_to_eye);
    const glm::vec2 half_picture = glm::vec2{view.viewport.width, view.viewport.height} / 2.0F;
    // A sprite that two items draw may show other parts of itself in each.
    std::vector<int> uses(sprites.size());
    const auto for_each_sprite = [&](const auto& visit) {
        for (const std::vector<Item>& items : view.passes) {
            for (const Item& item : items) {
                const auto* range = std::get_if<SpriteRange>(&item.geometry);
                for (std::size_t i = 0; range != nullptr && i < range->count; ++i) {
                    visit(range->first + i, item.material);
                }
            }
        }
    };
    for_each_sprite([&](std::size_t i, const Material&) { ++uses[i]; });
    for_each_sprite([&](std::size_t i, const Material& material) {
        if (const float pixels = shortest_side(sprites[i], to_clip, half_picture);
            pixels >= least_side && uses[i] == 1 && can_trim(material)) {
            trim(sprites[i], material, pixels);
        }
    });
}

} // namespace diorama::frame
