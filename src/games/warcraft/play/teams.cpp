#include "games/warcraft/play/teams.hpp"

#include "asset/loader.hpp"
#include "frame/textures.hpp"

#include <fmt/core.h>

namespace diorama::warcraft {
namespace {

/// The 24 players; any later team is neutral.
constexpr std::array<std::uint32_t, 25> swatches{
    0xFF0402, 0x0042FF, 0x1BE6BA, 0x540081, 0xFFFC00, 0xFF8A0D, 0x20C000, 0xE45BB0, 0x949697,
    0x7EBFF1, 0x106247, 0x4F2A05, 0x9C0000, 0x0000C3, 0x00EBFF, 0xBD00FF, 0xECCD86, 0xF7A48B,
    0xC0FF80, 0xDCB9EC, 0x4F4F55, 0xECF0FF, 0x00781E, 0xA46F33, 0x2E2D2E};

constexpr auto replaceable_files = std::to_array<std::pair<std::uint32_t, std::string_view>>({
    {11, "Cliff\\Cliff0"},
    {31, "LordaeronTree\\LordaeronSummerTree"},
    {32, "AshenvaleTree\\AshenTree"},
    {33, "BarrensTree\\BarrensTree"},
    {34, "NorthrendTree\\NorthTree"},
    {35, "Mushroom\\MushroomTree"},
    {36, "RuinsTree\\RuinsTree"},
    {37, "OutlandMushroomTree\\MushroomTree"},
});

std::shared_ptr<const Texture> team_texture(std::string_view kind, int team, int size,
                                            const frame::Painter& painter, asset::Loader& loader) {
    std::string path = fmt::format("ReplaceableTextures\\{0}\\{0}{1:02}.blp", kind, team);
    if (loader.find(asset::Loader::Kind::texture, path, nullptr)) {
        if (std::shared_ptr<const Texture> texture = loader.texture(path, nullptr)) {
            return texture;
        }
    }
    return frame::make_texture(std::move(path), frame::paint(size, size, painter));
}

} // namespace

std::shared_ptr<const Team> load_team(int team, asset::Loader& loader) {
    return loader.cached<Team>(fmt::format("team {}", team), [&] {
        const std::uint32_t rgb = swatches[std::min<std::size_t>(team, swatches.size() - 1)];
        const glm::vec3 swatch = glm::vec3{rgb >> 16, (rgb >> 8) & 0xFF, rgb & 0xFF} / 255.0F;
        const auto flat = [&](glm::vec2) { return glm::vec4{swatch, 1}; };
        const auto spot = [&](glm::vec2 at) {
            return glm::vec4{swatch * 0.45F * frame::soft_spot(at), 1};
        };
        return std::make_shared<Team>(Team{swatch, team_texture("TeamColor", team, 1, flat, loader),
                                           team_texture("TeamGlow", team, 64, spot, loader)});
    });
}

std::string texture_path(const mdx::Texture& texture) {
    if (texture.replaceable_id == team_color_id || texture.replaceable_id == team_glow_id) {
        return {};
    }
    for (const auto& [id, file] : replaceable_files) {
        if (id == texture.replaceable_id) {
            return fmt::format("ReplaceableTextures\\{}.blp", file);
        }
    }
    return texture.path.value;
}

} // namespace diorama::warcraft
