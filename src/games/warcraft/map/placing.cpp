#include "games/warcraft/map/placing.hpp"

#include "asset/names.hpp"
#include "core/extensions.hpp"
#include "core/listing.hpp"
#include "games/warcraft/map/noise.hpp"
#include "games/warcraft/map/types.hpp"
#include "games/warcraft/play/teams.hpp"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>

namespace diorama::warcraft {
namespace {

using namespace std::chrono_literals;
using w3x::Placement;

constexpr float cell_size = w3x::tile_size / w3x::cells_in_tile;
constexpr float largest_scale = 1000;
constexpr float widest_stamp = 2048;

/// One type, as one placement has it.
struct Type {
    const Types& types;
    const std::string& id;

    std::optional<std::string> text(const std::string& column) const {
        return types.text(id, column);
    }
    float number(const std::string& column, float usual) const {
        return types.number(id, column).value_or(usual);
    }
    glm::vec3 tint(const std::array<std::string, 3>& columns) const {
        return glm::vec3{number(columns[0], 255), number(columns[1], 255),
                         number(columns[2], 255)} /
               255.0F;
    }
};

/// A look, and how its things stand.
struct Styled {
    std::optional<std::size_t> look; ///< None when they are unseen.
    float scale = 1;
    glm::vec2 scale_range{-largest_scale, largest_scale};
    glm::vec2 most_tilt{0}; ///< Pitch and roll. One below zero is forced.
    float lift = 0;
    std::vector<Stamp> stamps; ///< Around the origin.
};

struct Unmoved final : asset::Placement {
    glm::mat4 at(Time /*time*/) const override { return glm::mat4{1}; }
};

bool gives_off_particles(const Look& look) {
    if (look.model->info().effect_life == Time{}) {
        return false;
    }
    const std::unique_ptr<asset::Instance> instance = look.model->instantiate(look.setup);
    instance->play(look.playback, {});
    for (Time time = 250ms; time <= 8s; time += 250ms) {
        instance->emit(time, Unmoved{});
        if (instance->particle_count(time) > 0) {
            return true;
        }
    }
    return false;
}

/// The most typical sequence that has all the words.
std::optional<std::size_t> sequence_with(const ModelInfo& model, std::string words) {
    std::ranges::replace(words, ',', ' ');
    const auto found =
        std::ranges::find_if(model.showcase, [&, wanted = asset::words_of(words)](std::size_t i) {
            return std::ranges::includes(asset::words_of(model.sequences[i].name), wanted);
        });
    return found == model.showcase.end() ? std::nullopt : std::optional{*found};
}

class Placer {
public:
    Placer(LandSources& land, asset::Loader& loader)
        : land_{land}, map_{land.map}, loader_{loader} {
        for (const Placement& one : map_.doodads.all) {
            // The first editor wrote this for "on the ground".
            constexpr float no_height = -1e6F;
            place(one, styled(one, &Placer::style_doodad),
                  one.position.z == no_height ? standing_height(one.position) : one.position.z);
        }
        for (const Placement& one : map_.units) {
            place(one, styled(one, &Placer::style_unit), standing_height(one.position));
        }
        for (const Placement& one : map_.starts) {
            place(one, styled(one, &Placer::style_start), standing_height(one.position));
        }
        std::ranges::for_each(map_.doodads.on_terrain,
                              std::bind_front(&Placer::place_on_terrain, this));
        if (!stood_in_.empty()) {
            Diagnostic note = core::warning(
                "stand-ins", {map_.file},
                fmt::format(
                    "the game's models of {} types were not found, so shapes stand in for them: {}",
                    stood_in_.size(), core::some_of(stood_in_, 4)),
                "pass the game's folder as --data");
            note.severity = Severity::note;
            loader.warnings().add(std::move(note));
        }
    }

    Population population;

private:
    float standing_height(glm::vec2 place) const { return land_.relief.standing_height(place); }

    /// What is made once for all that are alike.
    const Styled& styled(const Placement& one, Styled (Placer::*style)(const Placement&)) {
        const auto [place, is_new] =
            styles_.try_emplace({style == &Placer::style_doodad, one.type, one.skin, one.variation,
                                 one.player, one.color, one.is_dead, faces_south_on_grid(one)});
        return is_new ? place->second = (this->*style)(one) : place->second;
    }

    /// As the editor places buildings.
    static bool faces_south_on_grid(const Placement& one) {
        return glm::mod(glm::vec2{one.position}, cell_size) == glm::vec2{0} &&
               std::abs(one.angle - 1.5F * core::pi) < 1e-3F;
    }

    /// Gives whether a shape is to stand in, since the model is the game's and the game is not
    /// there.
    bool find_model(const Type& type, int variation, Look& look) {
        const std::optional<std::string> file = type.text("file");
        if (file && !names_a_file(*file)) {
            return false;
        }
        if (const auto path = file ? find_variation(*file, variation,
                                                    type.types.number(type.id, "numvar"), loader_)
                                   : std::nullopt) {
            look.model = loader_.child(*path, nullptr);
            return false;
        }
        if (file && (!is_stock_path(*file) || has_game_)) {
            loader_.warnings().add_once(
                *file, core::warning("model-missing", {map_.file},
                                     fmt::format("the model \"{}\" of the type {} was not found",
                                                 core::to_utf8(*file), core::to_utf8(type.id))));
            return false;
        }
        stood_in_.insert(type.id);
        return true;
    }

    void choose_sequence(const Type& type, bool is_dead, Look& look) const {
        const ModelInfo& model = look.model->info();
        const std::optional<std::size_t> death =
            is_dead ? sequence_with(model, "death") : std::nullopt;
        const auto stand = sequence_with(model, "stand " + type.text("animprops").value_or(""));
        look.playback =
            death ? asset::Playback{death, false, model.sequences[*death].duration}
                  : asset::Playback{stand ? stand : look.model->typical_sequence({}), true};
    }

    std::size_t add(Look look) {
        population.looks.push_back(std::move(look));
        return population.looks.size() - 1;
    }

    /// It falls to the north-east, further for what is tall.
    static Stamp shadow_of(Shape shape, float size) {
        const Box box = mesh_of(shape, true).mesh->bounds;
        const glm::vec2 middle = glm::vec2{0.2F, 0.13F} * box.maximum.z * size;
        const float radius = (1.15F * box.maximum.y + 0.08F * box.maximum.z + 8) * size;
        return {nullptr, middle - radius, middle + radius};
    }

    std::shared_ptr<const Texture> shadow_texture(const std::optional<std::string>& name) {
        return names_a_file(name.value_or(""))
                   ? find_texture("ReplaceableTextures/Shadows/" + name.value_or("") + ".blp",
                                  loader_)
                   : nullptr;
    }

    /// That of a building or a tree, which has one pixel for each cell.
    void add_cell_shadow(const std::optional<std::string>& name, Styled& style) {
        if (const std::shared_ptr<const Texture> texture = shadow_texture(name)) {
            const glm::vec2 size =
                glm::min(glm::vec2{texture->levels[0].width, texture->levels[0].height} * cell_size,
                         widest_stamp);
            style.stamps.push_back({texture, -0.3F * size, 0.7F * size});
        }
    }

    void add_unit_stamps(const Type& type, Styled& style) {
        if (const auto row =
                splats_ ? splats_->find(type.text("ubersplat").value_or("")) : std::nullopt) {
            const glm::vec2 reach{std::clamp(row->number("Scale").value_or(0), 1.0F, widest_stamp)};
            if (auto texture = find_texture(
                    fmt::format("{}/{}.blp", row->text("Dir"), row->text("file")), loader_)) {
                style.stamps.push_back({std::move(texture), -reach, reach, false});
            }
        }
        const glm::vec2 low =
            -glm::clamp(glm::vec2{type.number("shadowx", 50), type.number("shadowy", 50)},
                        -widest_stamp, widest_stamp);
        const glm::vec2 size =
            glm::clamp(glm::vec2{type.number("shadoww", 140), type.number("shadowh", 140)}, 1.0F,
                       widest_stamp);
        if (const std::optional<std::string> name = type.text("unitshadow");
            names_a_file(name.value_or(""))) {
            style.stamps.push_back({shadow_texture(name), low, low + size});
        }
        add_cell_shadow(type.text("buildingshadow"), style);
    }

    Styled style_doodad(const Placement& one) {
        const bool is_destructible =
            destructibles_.has(one.type) || (!doodads_.has(one.type) && one.type[1] == 'T');
        const Types& types = is_destructible ? destructibles_ : doodads_;
        const Type type{types, types.has(one.skin) ? one.skin : one.type};
        const std::string shade = fmt::format("{:02}", std::clamp(one.variation, 0, 9) + 1);
        Look look{.type = one.type,
                  .tint = is_destructible
                              ? type.tint({"colorr", "colorg", "colorb"})
                              : type.tint({"vertr" + shade, "vertg" + shade, "vertb" + shade})};
        Styled style{.most_tilt = {type.number("maxpitch", 0), type.number("maxroll", 0)}};
        const float least = type.number("minscale", 1);
        if (const float most = type.number("maxscale", 0);
            !is_destructible && type.text("minscale") && least <= most) {
            style.scale_range = {least, most};
        }
        style.scale = is_destructible ? 1 : type.number("defscale", 1);
        const bool is_dead = is_destructible && one.is_dead;
        if (find_model(type, one.variation, look) && !is_dead) {
            if (const auto own =
                    look_of_doodad(types.base_of(type.id), type.text("file").value_or(""))) {
                look.shape = own->shape;
                look.tint *= color_of(own->dye);
                style.scale *= own->size;
                style.stamps = {shadow_of(own->shape, style.scale)};
                style.look = add(std::move(look));
            }
        } else if (look.model) {
            choose_sequence(type, is_dead, look);
            if (const std::string skin = type.text("texfile").value_or(""); names_a_file(skin)) {
                look.setup.skins = {find_texture(core::with_ending(skin, ".blp"), loader_)};
                look.setup.skin_id =
                    static_cast<std::uint32_t>(std::clamp(type.number("texid", 0), 0.0F, 1e3F));
            }
            add_cell_shadow(is_destructible && !is_dead ? type.text("shadow") : std::nullopt,
                            style);
            look.is_lively = !is_dead && gives_off_particles(look);
            style.look = add(std::move(look));
        }
        return style;
    }

    Styled style_unit(const Placement& one) {
        // The ids of stock units start with their race, as a capital for a hero.
        const bool has_race = std::string_view{"houenzbHOUEN"}.find(units_.base_of(one.type)[0]) !=
                              std::string_view::npos;
        const bool is_item =
            one.is_item || items_.has(one.type) || (!units_.has(one.type) && !has_race);
        const Types& types = is_item ? items_ : units_;
        const Type type{types, types.has(one.skin) ? one.skin : one.type};
        const float own_color = type.number("teamcolor", -1);
        Look look{.type = one.type,
                  .team = one.color && type.number("customteamcolor", 0) != 0 ? *one.color
                          : own_color >= 0 ? static_cast<int>(std::min(own_color, 99.0F))
                                           : one.player,
                  .tint = is_item ? type.tint({"colorr", "colorg", "colorb"})
                                  : type.tint({"red", "green", "blue"})};
        Styled style{.scale = type.number(is_item ? "scale" : "modelscale", 1),
                     .lift = std::max(type.number("moveheight", 0), type.number("movefloor", 0))};
        if (find_model(type, 0, look)) {
            const std::string& base = types.base_of(type.id);
            look.shape = is_item                                  ? Shape::gem
                         : core::is_among(base, "ngol ugol egol") ? Shape::gold_mine
                         : type.number("isbldg", faces_south_on_grid(one) ? 1 : 0) != 0
                             ? Shape::house
                         : base[0] >= 'A' && base[0] <= 'Z' ? Shape::hero
                                                            : Shape::figure;
            look.tint = look.team >= Placement::neutral ? color_of(0x9A8468)
                                                        : load_team(look.team, loader_)->swatch;
            style.scale = std::clamp(style.scale, 0.5F, 2.0F);
            style.stamps = {shadow_of(look.shape, style.scale)};
            style.look = add(std::move(look));
        } else if (look.model) {
            choose_sequence(type, false, look);
            add_unit_stamps(type, style);
            look.is_lively = true;
            style.look = add(std::move(look));
        }
        return style;
    }

    Styled style_start(const Placement& one) {
        return {add({.type = one.type,
                     .shape = Shape::beacon,
                     .tint = load_team(std::max(one.player, 0), loader_)->swatch})};
    }

    /// Follows the ground as far as it may, or is forced over.
    float tilt_towards(const Placement& one, float angle, float most) const {
        const glm::vec2 step = cell_size * glm::vec2{std::cos(angle), std::sin(angle)};
        const glm::vec2 place{one.position};
        const float slope =
            most > 0
                ? (standing_height(place + step) - standing_height(place - step)) / (2 * cell_size)
                : 0;
        return most > 0 ? std::clamp(std::atan(slope), -most, most) : -most;
    }

    void place(const Placement& one, const Styled& style, float height) {
        constexpr float farthest = 1e5F; // Authors park what they have no use for far below.
        const glm::vec2 tile = (glm::vec2{one.position} - map_.terrain.origin) / w3x::tile_size;
        const glm::vec3 scale =
            glm::clamp(one.scale, style.scale_range.x, style.scale_range.y) * style.scale;
        if (!style.look || !map_.playable.contains(tile) ||
            !(std::abs(height + style.lift) < farthest) || !(glm::length(scale) < largest_scale) ||
            !std::isfinite(one.angle)) {
            return;
        }
        core::Random random = random_at(glm::ivec2{tile * 64.0F}, 0, 0);
        const Look& look = population.looks[*style.look];
        // The editor turns every tree the same way, and the game's have variations.
        const bool is_natural = !look.model && look.shape <= Shape::rock;
        glm::mat4 transform =
            glm::translate(glm::mat4{1}, {glm::vec2{one.position}, height + style.lift});
        transform = glm::rotate(
            transform, one.angle + (is_natural ? core::pi * random.signed_unit() : 0), {0, 0, 1});
        transform = glm::rotate(transform,
                                (style.most_tilt.x > 0 ? -1.0F : 1.0F) *
                                    tilt_towards(one, one.angle, style.most_tilt.x),
                                {0, 1, 0});
        transform = glm::rotate(
            transform, tilt_towards(one, one.angle + core::pi / 2, style.most_tilt.y), {1, 0, 0});
        transform = glm::scale(
            transform, scale * glm::vec3{1, 1, is_natural ? 1 + 0.14F * random.signed_unit() : 1});
        population.things.push_back({*style.look, transform,
                                     land_.painter.brightness(tile) *
                                         (is_natural ? 0.92F + 0.16F * random.signed_unit() : 1),
                                     core::from_seconds(10 * random.unit())});
        const float spread = look.model ? 1 : std::clamp(std::abs(one.scale.x), 0.1F, 4.0F);
        for (const auto& [texture, low, high, is_shadow] : style.stamps) {
            const auto at = [&](glm::vec2 offset) {
                return glm::vec2{one.position} +
                       glm::clamp(offset * spread, -widest_stamp, widest_stamp);
            };
            population.stamps.push_back({texture, at(low), at(high), is_shadow});
        }
    }

    /// Without its model and its footprint, the terrain stays.
    void place_on_terrain(const w3x::TerrainDoodad& doodad) {
        const Type type{doodads_, doodad.type};
        Placement one{.type = doodad.type,
                      .skin = doodad.type,
                      .angle = type.number("fixedrot", 270) * core::radians_per_degree};
        const Styled& style = styled(one, &Placer::style_doodad);
        const auto footprint =
            style.look && population.looks[*style.look].model && map_.playable.contains(doodad.tile)
                ? find_texture(type.text("pathtex").value_or(""), loader_)
                : nullptr;
        if (footprint) {
            const glm::ivec2 size =
                glm::min(glm::ivec2{footprint->levels[0].width, footprint->levels[0].height} /
                             w3x::cells_in_tile,
                         16);
            one.position = {map_.terrain.place_of(glm::vec2{doodad.tile} + glm::vec2{size} / 2.0F),
                            0};
            float lowest = collision::endless;
            TileArea{doodad.tile, doodad.tile + size}.for_each([&](glm::ivec2 tile) {
                land_.cliffs[map_.terrain.index_of(tile)] = {};
                lowest = std::min(lowest, map_.terrain.at(tile).z());
            });
            place(one, style, lowest);
        }
    }

    LandSources& land_;
    const Map& map_;
    asset::Loader& loader_;
    Types units_{'u', map_, loader_};
    Types items_{'t', map_, loader_};
    Types destructibles_{'b', map_, loader_};
    Types doodads_{'d', map_, loader_};
    bool has_game_ = loader_.files().find("Scripts/common.j").has_value();
    std::optional<Table> splats_ = find_table("Splats/UberSplatData.slk", loader_);
    std::map<std::tuple<bool, std::string, std::string, int, int, std::optional<int>, bool, bool>,
             Styled>
        styles_;
    std::set<std::string> stood_in_;
};

} // namespace

Population populate_map(LandSources& land, asset::Loader& loader) {
    return Placer{land, loader}.population;
}

} // namespace diorama::warcraft
