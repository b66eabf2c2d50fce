// Which of our shapes stands in for which of the game's doodads.
#include "core/extensions.hpp"
#include "core/listing.hpp"
#include "games/warcraft/map/shapes.hpp"

namespace diorama::warcraft {
namespace {

struct Kin {
    std::string_view names; ///< Ids, or words in a model's name.
    std::optional<StandInLook> look;
};

constexpr auto by_id = std::to_array<Kin>({
    {"LTlt VTlt", {{Shape::conifer, 0x3F8F3A}}},
    {"FTtw", {{Shape::conifer, 0xD0802A}}},
    {"JTtw", {{Shape::conifer, 0x8A7040}}},
    {"WTtw", {{Shape::conifer, 0x3C7A58}}},
    {"WTst", {{Shape::snowy_conifer, 0x3C7A58}}},
    {"YTct JTct", {{Shape::broad_tree, 0x4F9A38, 0.85F}}},
    {"YTft", {{Shape::broad_tree, 0xD08A2C, 0.85F}}},
    {"YTwt YTst", {{Shape::broad_tree, 0x9CB8B0, 0.85F}}},
    {"ATtr", {{Shape::broad_tree, 0x3C8A48}}},
    {"CTtr", {{Shape::broad_tree, 0x4A7055}}},
    {"ITtw", {{Shape::snowy_conifer, 0x58B0B0}}},
    {"ATtc ZTtc", {{Shape::canopy_tree, 0x3C8A48, 1.5F}}},
    {"CTtc NTtc", {{Shape::canopy_tree, 0x4A7055, 1.5F}}},
    {"BTtc", {{Shape::canopy_tree, 0x8F9038, 1.5F}}},
    {"ITtc", {{Shape::canopy_tree, 0x80C4C4, 1.5F}}},
    {"BTtw", {{Shape::canopy_tree, 0x8F9038, 0.9F}}},
    {"NTtw", {{Shape::bare_tree, 0x5A7866}}},
    {"ZTtw", {{Shape::palm, 0x58A636}}},
    {"DTsh", {{Shape::mushroom, 0xB8603C}}},
    {"GTsh", {{Shape::mushroom, 0x4C94A0}}},
    {"OTtw KTtw", {{Shape::mushroom, 0x9670B0}}},
    {"LTrc LTrt DTrc BTrs", {{Shape::rock, 0xA8A398, 1.6F}}},
    {"LTcr LTbr LTbx LTbs LTex LTba", {{Shape::crate}}},
});

constexpr auto by_word = std::to_array<Kin>({
    {"lordaerontree pine", by_id[0].look},
    {"ruinstree palm", {{Shape::palm, 0x58A636}}},
    {"mushroomtree", {{Shape::mushroom, 0x9670B0}}},
    {"northrendtree", {{Shape::bare_tree, 0x5A7866}}},
    {"canopy barrenstree", {{Shape::canopy_tree, 0x5A8A40}}},
    {"tree", {{Shape::broad_tree, 0x3C8A48}}},
    {"rock boulder rubble", {{Shape::rock, 0xA8A398}}},
    {"bush shrub plant grass flower thorn", {{Shape::bush, 0x5C9A3C}}},
    {"column pillar obelisk", {{Shape::pillar}}},
    {"crate barrel", {{Shape::crate}}},
});

} // namespace

std::optional<StandInLook> look_of_doodad(std::string_view stock_id, std::string_view path) {
    const auto known = std::ranges::find_if(
        by_id, [&](const Kin& kin) { return core::is_among(stock_id, kin.names); });
    const std::string name = core::lower_case(core::stem_of(path));
    if (known != by_id.end() && (path.empty() || name.find("tree") != std::string::npos)) {
        return known->look;
    }
    for (const Kin& kin : by_word) {
        const auto is_in_name = [&](std::string_view word) {
            return name.find(word) != std::string::npos;
        };
        if (std::ranges::any_of(core::split(kin.names, " "), is_in_name)) {
            return kin.look;
        }
    }
    // The second letter of an id tells its category.
    switch (path.empty() && stock_id.size() > 1 ? stock_id[1] : ' ') {
    case 'P':
        return StandInLook{Shape::bush, 0x5C9A3C};
    case 'R':
        return StandInLook{Shape::rock, 0xA8A398};
    case 'S':
        return StandInLook{Shape::pillar};
    case 'O':
        return StandInLook{Shape::crate, 0xFFFFFF, 0.7F};
    default:
        return std::nullopt;
    }
}

} // namespace diorama::warcraft
