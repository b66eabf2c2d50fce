#include "games/warcraft/map/format/placements.hpp"

#include "games/warcraft/map/format/fields.hpp"

namespace diorama::warcraft::w3x {
namespace {

constexpr std::size_t number_size = 4;
constexpr std::size_t item_size = 8; ///< An id, and its chance or its slot.
constexpr std::size_t ability_size = 12;

class Reader {
public:
    Reader(core::ByteView bytes, Placed kind, bool has_skins) : in_{bytes}, has_skins_{has_skins} {
        if (read_id(in_) != "W3do") {
            in_.take(bytes.size());
        }
        version_ = in_.read<std::uint32_t>();
        subversion_ = in_.read<std::uint32_t>();
        for (auto count = in_.read<std::uint32_t>(); count > 0 && !in_.failed(); --count) {
            Placement one = read_pose();
            kind == Placed::units ? read_unit(one) : read_doodad(one);
            if (!in_.failed()) {
                read.all.push_back(std::move(one));
            }
        }
        if (kind == Placed::doodads && in_.remaining() >= 2 * number_size) {
            read_terrain_doodads();
        }
    }

    /// Real files have a few stray bytes at their ends.
    bool fits() const { return !in_.failed() && in_.remaining() < 2 * number_size; }
    const core::ByteReader& cursor() const { return in_; }

    Placements read;

private:
    Placement read_pose() {
        Placement one{read_id(in_)};
        one.variation = in_.read<std::int32_t>();
        one.position = in_.read<glm::vec3>();
        one.angle = in_.read<float>();
        one.scale = in_.read<glm::vec3>();
        one.skin = has_skins_ ? read_id(in_) : one.type;
        return one;
    }

    void skip_item_sets() {
        for (auto sets = in_.read<std::uint32_t>(); sets > 0 && !in_.failed(); --sets) {
            skip_list(in_, item_size);
        }
    }

    void read_doodad(Placement& one) {
        in_.take(version_ >= 7 ? 1 : 0); // Flags, none of which hides it.
        one.is_dead = in_.read<std::uint8_t>() == 0;
        if (version_ >= 8) {
            in_.take(number_size); // Its item table.
            skip_item_sets();
        }
        in_.take(number_size); // Its serial number.
    }

    void read_unit(Placement& one) {
        in_.take(1);
        one.player = in_.read<std::int32_t>();
        in_.take(2 + number_size * (subversion_ >= 11 ? 3 : 2)); // Life, mana, an item table.
        skip_item_sets();
        in_.take(number_size * (subversion_ >= 10 ? 6 : 3)); // Gold, range, level, attributes.
        skip_list(in_, item_size);
        skip_list(in_, ability_size);
        if (const auto random_kind = in_.read<std::int32_t>(); random_kind == 2) {
            skip_list(in_, item_size);
        } else {
            in_.take(random_kind == 0 ? number_size : random_kind == 1 ? 2 * number_size : 0);
        }
        if (subversion_ >= 9) {
            const auto color = in_.read<std::int32_t>();
            one.color = color >= 0 ? std::optional{color} : std::nullopt;
            in_.take(2 * number_size); // Its waygate and its serial number.
        }
    }

    void read_terrain_doodads() {
        in_.take(number_size);
        for (auto count = in_.read<std::uint32_t>(); count > 0 && !in_.failed(); --count) {
            TerrainDoodad one{read_id(in_)};
            in_.take(number_size);
            one.tile = in_.read<glm::ivec2>();
            if (!in_.failed()) {
                read.on_terrain.push_back(std::move(one));
            }
        }
    }

    core::ByteReader in_;
    bool has_skins_;
    std::uint32_t version_ = 0;
    std::uint32_t subversion_ = 0;
};

} // namespace

Placements read_placements(core::ByteView bytes, Placed kind, bool expects_skins,
                           std::string_view name, core::Warnings& warnings) {
    Reader likely{bytes, kind, expects_skins};
    if (!likely.fits()) {
        if (Reader other{bytes, kind, !expects_skins}; other.fits()) {
            return std::move(other.read);
        }
    }
    if (likely.cursor().failed()) {
        warnings.add(cut_short(name, likely.cursor()));
    }
    return std::move(likely.read);
}

core::Bytes write_doodads(std::span<const Placement> doodads) {
    constexpr std::uint8_t made_by_game = 2;
    core::ByteWriter out;
    out.write(core::tag("W3do"));
    out.write(std::array<std::uint32_t, 3>{7, 9, static_cast<std::uint32_t>(doodads.size())});
    for (std::uint32_t serial = 0; const Placement& one : doodads) {
        out.write(core::tag(one.type));
        out.write(one.variation);
        out.write(one.position);
        out.write(one.angle);
        out.write(one.scale);
        out.write(std::array<std::uint8_t, 2>{made_by_game,
                                              static_cast<std::uint8_t>(one.is_dead ? 0 : 100)});
        out.write(serial++);
    }
    out.write(std::array<std::uint32_t, 2>{});
    return out.finish();
}

} // namespace diorama::warcraft::w3x
