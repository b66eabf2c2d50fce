#include "games/warcraft/map/water.hpp"

#include "games/warcraft/map/generated_ground.hpp"
#include "games/warcraft/map/noise.hpp"
#include "games/warcraft/map/tileset.hpp"
#include "games/warcraft/map/types.hpp"

#include <fmt/core.h>

namespace diorama::warcraft {

Water::Water(const Map& map, asset::Loader& loader)
    : exists_{map.terrain.tileset != 'O'},
      offset_{stock_tileset(map.terrain.tileset).water_offset} {
    const glm::vec3 seen = color_of(stock_tileset(map.terrain.tileset).water_color);
    // Minimaps tint water violet, which it is not in play.
    const glm::vec3 deep =
        seen.b > seen.r ? glm::mix(seen, color_of(0x0F4C70), 0.6F) * 1.3F : seen * 1.5F;
    const glm::vec3 shallow = deep * glm::vec3{1.6F, 1.6F, 1.2F};
    colors_ = {
        {{shallow, 0.1F}, {shallow, 0.62F}, {glm::mix(shallow, deep, 0.5F), 0.72F}, {deep, 0.88F}}};

    const std::optional<Table> table = find_table("TerrainArt/Water.slk", loader);
    if (const auto row =
            table ? table->find(fmt::format("{}Sha", map.terrain.tileset)) : std::nullopt) {
        constexpr float most_frames = 256;
        for (int i = 0;
             i < static_cast<int>(std::clamp(row->number("numTex").value_or(0), 0.0F, most_frames));
             ++i) {
            if (auto frame =
                    find_texture(fmt::format("{}{:02}.blp", row->text("texFile"), i), loader)) {
                frames_.push_back(std::move(frame));
            }
        }
        offset_ = w3x::level_height * std::clamp(row->number("height").value_or(0), -16.0F, 16.0F);
        // Its colours are made for its own texture.
        for (std::size_t i = 0; i < 16 && !frames_.empty(); ++i) {
            constexpr std::array ends{"Smin", "Smax", "Dmin", "Dmax"};
            colors_[i / 4][static_cast<int>(i % 4)] =
                row->number(fmt::format("{}_{}", ends[i / 4], "RGBA"[i % 4])).value_or(0) / 255;
        }
        frame_rate_ = std::clamp(row->number("texRate").value_or(frame_rate_), 0.0F, 1000.0F);
        tiles_across_ = std::max(row->number("cells").value_or(2), 1.0F);
    }
    for (glm::vec4& color : colors_) {
        color *= glm::vec4{map.info.water_tint, 1};
    }
}

glm::vec4 Water::color_at(float depth) const {
    constexpr float shore = 10;
    constexpr float shallow = 64;
    constexpr float deep = 72;
    return depth <= shallow
               ? glm::mix(colors_[0], colors_[1], std::max(depth - shore, 0.0F) / (shallow - shore))
               : glm::mix(colors_[2], colors_[3],
                          std::min((depth - shallow) / (deep - shallow), 1.0F));
}

Material Water::material_at(Time time) const {
    const double seconds = std::max(core::to_milliseconds(time) / 1000, 0.0);
    const auto drift = static_cast<float>(frames_.empty() ? std::fmod(seconds / 20, 1) : 0);
    const Texture* texture =
        frames_.empty()
            ? ripple_texture()
            : frames_[static_cast<std::size_t>(seconds * frame_rate_) % frames_.size()].get();
    return {.base = {texture, true, true},
            .uv = {{1 / tiles_across_, 0}, {0, -1 / tiles_across_}, {drift, drift}},
            .blend = Blend::alpha,
            .depth_write = false,
            .two_sided = true,
            .vertex_colors = true};
}

} // namespace diorama::warcraft
