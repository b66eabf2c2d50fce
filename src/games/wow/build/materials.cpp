#include "games/wow/build/materials.hpp"

#include "core/gamma.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/build/game_materials.hpp"
#include "games/wow/build/game_paths.hpp"
#include "games/wow/play/extras.hpp"
#include "games/wow/play/materials.hpp"
#include "image/texture_writer.hpp"

#include <fmt/core.h>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <map>

namespace diorama::wow::build {
namespace {

Image with_mirror_images(const Image& picture, glm::bvec2 mirrored) {
    Image whole{picture.width * (mirrored.x ? 2 : 1), picture.height * (mirrored.y ? 2 : 1)};
    const auto folded = [](int at, int size) -> std::ptrdiff_t {
        return std::min(at, 2 * size - 1 - at);
    };
    for (int y = 0; y < whole.height; ++y) {
        for (int x = 0; x < whole.width; ++x) {
            const auto pixel =
                picture.pixels.begin() +
                4 * (folded(y, picture.height) * picture.width + folded(x, picture.width));
            whole.pixels.insert(whole.pixels.end(), pixel, pixel + 4);
        }
    }
    return whole;
}

Image paint(const TextureRecipe& recipe, std::span<const Image> pictures) {
    constexpr int plain_side = 8;
    const bool has_picture = recipe.picture && !pictures[*recipe.picture].pixels.empty();
    const std::uint8_t plain = recipe.picture ? 160 : 255;
    Image image = has_picture
                      ? image::to_power_of_two(
                            glm::any(recipe.mirrored)
                                ? with_mirror_images(pictures[*recipe.picture], recipe.mirrored)
                                : pictures[*recipe.picture])
                      : Image{plain_side, plain_side,
                              core::Bytes(std::size_t{4} * plain_side * plain_side, plain)};
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        const bool is_alpha = i % 4 == 3;
        float value = (is_alpha && !has_picture ? 255.0F : image.pixels[i]) * recipe.tint[i % 4];
        // Clients differ in where they cut a mask, so it is cut here.
        if (is_alpha && recipe.alpha != model::Alpha::blend) {
            value = recipe.alpha == model::Alpha::opaque || value >= recipe.cutoff * 255 ? 255 : 0;
        }
        image.pixels[i] =
            static_cast<std::uint8_t>(std::lround(core::clamp_finite(value, 0.0F, 255.0F)));
    }
    return image;
}

/// Lower case ASCII, which is safe on any disk and in any archive. A name that is longer, or in
/// another script, ends in a hash of itself.
std::string file_name_for(std::string_view name) {
    constexpr std::size_t longest = 48;
    std::string safe = core::lower_case(name.substr(0, longest));
    std::ranges::replace_if(
        safe, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-'; }, '_');
    const bool is_ascii = std::ranges::all_of(name, [](char c) { return (c & 0x80) == 0; });
    if (is_ascii && name.size() <= longest) {
        return safe;
    }
    std::erase(safe, '_');
    return fmt::format("{}{:08x}", safe, static_cast<std::uint32_t>(core::stable_hash(name)));
}

std::optional<std::size_t> index_of(const std::optional<model::TextureUse>& use) {
    return use ? std::optional{use->texture} : std::nullopt;
}

std::string bytes_of(const wmo::Material& record) {
    const auto bytes = std::bit_cast<std::array<char, sizeof record>>(record);
    return {bytes.begin(), bytes.end()};
}

} // namespace

MaterialTable::MaterialTable(const Source& source, const Project& project, Building& building)
    : source_{source}, project_{project}, building_{building},
      stored_{building.root.materials.size()} {}

Result<std::size_t> MaterialTable::add(std::size_t material, std::uint32_t flags) {
    wmo::Root& root = building_.root;
    const model::Material& own = source_.model.materials[material];
    const Project::Material game = game_material(own, project_);
    // One that was exported from this building starts from its record, and keeps its number.
    const std::size_t number = number_in(own.extras, extra::material).value_or(UINT32_MAX);
    const bool is_stored = number < stored_ && own.extras.contains(extra::textures[0]);
    Result<wmo::Material> record = is_stored ? root.materials[number] : record_of(own, game);
    DIORAMA_TRY(record);
    DIORAMA_TRY(apply(game, *record, root, source_.file));
    record->flags |= flags;
    if (is_stored && bytes_of(*record) == bytes_of(root.materials[number])) {
        return number;
    }
    const glm::vec3 emission = is_stored ? glm::vec3{0} : own.emission;
    const auto [known, is_new] = numbers_.try_emplace(
        {bytes_of(*record), {emission.r, emission.g, emission.b}}, root.materials.size());
    if (!is_new) {
        return known->second;
    }
    if (const float peak = std::max({emission.r, emission.g, emission.b}); peak > 0) {
        Emission& glow =
            building_.light_sources.emissions.emplace_back(Emission{known->second, emission});
        if (own.emission_map) {
            // The texture is tinted already.
            glow.radiance = glm::vec3{std::max(peak, 1.0F)};
            glow.texture = wmo::name_at(root.texture_names, record->second_texture);
        }
    }
    root.materials.push_back(*record);
    if (!root.scrolls.empty()) {
        root.scrolls.resize(root.materials.size());
        root.scrolls.back() = is_stored ? root.scrolls[number] : root.scrolls.back();
    }
    return known->second;
}

void MaterialTable::finish(const core::Workers& workers, TextureFiles& known) {
    TextureFiles made(recipes_.size());
    workers.for_each(recipes_.size(), 1, [&](std::size_t i) {
        const auto same = std::ranges::find(known, recipes_[i], &TextureFiles::value_type::first);
        building_.textures[i].second =
            same != known.end() ? same->second
                                : image::encode_blp(paint(recipes_[i], source_.pictures));
        made[i] = {recipes_[i], building_.textures[i].second};
    });
    known = std::move(made);
}

Result<wmo::Material> MaterialTable::record_of(const model::Material& material,
                                               const Project::Material& game) {
    using Flag = wmo::Material;
    const std::string name = material.name.empty() ? "material" : material.name;
    const glm::vec3 emission = material.emission;
    const float peak = std::max({emission.r, emission.g, emission.b});
    const glm::vec3 shown = core::to_display(emission / std::max(peak, 1.0F));
    // A bright, even glow drowns any other light, and needs no shader that old clients lack.
    const bool is_lamp = peak >= 1 && !material.emission_map;
    const glm::vec4 tint = is_lamp ? glm::vec4{shown, material.color.a} : material.color;

    const model::TextureUse base = mapping_of(material);
    const glm::bvec2 mirrored{base.mirror_u, base.mirror_v};
    const bool glows = peak > 0 && !is_lamp;
    const Result<std::uint32_t> first =
        !game.textures[0].empty() ? texture_field(game.textures[0], building_.root, source_.file)
                                  : texture(name, {index_of(material.base),
                                                   {tint.r, tint.g, tint.b, tint.a},
                                                   material.alpha,
                                                   material.alpha_cutoff,
                                                   mirrored});
    DIORAMA_TRY(first);
    Result<std::uint32_t> second = 0U;
    if (glows && game.textures[1].empty()) {
        second = texture(name + "_glow", {.picture = index_of(material.emission_map),
                                          .tint = {shown.r, shown.g, shown.b, 1},
                                          .mirrored = mirrored});
    }
    DIORAMA_TRY(second);
    return wmo::Material{.flags = (material.lit && !is_lamp ? 0 : Flag::unlit) |
                                  (base.repeat_u ? 0 : Flag::clamp_u) |
                                  (base.repeat_v ? 0 : Flag::clamp_v),
                         .shader = glows ? emissive_shader : 0,
                         .blend = static_cast<std::uint32_t>(material.alpha),
                         .first_texture = *first,
                         .second_texture = *second,
                         .diffuse = {255, 255, 255, 255}};
}

Result<std::uint32_t> MaterialTable::texture(std::string_view name, const TextureRecipe& recipe) {
    if (const auto known = std::ranges::find(recipes_, recipe); known != recipes_.end()) {
        return fields_[known - recipes_.begin()];
    }
    const std::string stem =
        with_separator(fmt::format("{}/{}_{}", texture_folder(project_),
                                   file_name_for(source_.name), file_name_for(name)),
                       '/');
    const auto is_taken = [&](const std::string& path) {
        return std::ranges::any_of(building_.textures,
                                   [&](const auto& one) { return one.first == path; });
    };
    std::string path = stem + ".blp";
    for (int copy = 2; is_taken(path); ++copy) {
        path = fmt::format("{}_{}.blp", stem, copy);
    }
    Result<std::uint32_t> field = texture_field(path, building_.root, source_.file);
    if (field) {
        recipes_.push_back(recipe);
        fields_.push_back(*field);
        building_.textures.emplace_back(std::move(path), core::Bytes{});
    }
    return field;
}

Result<> add_materials(Plan& plan, MaterialTable& table) {
    std::map<std::pair<std::size_t, std::uint32_t>, std::vector<Piece*>> users;
    for (Group& group : plan.groups) {
        for (Piece& piece : group.pieces) {
            const bool daylit = group.indoor && piece.batch_class == BatchClass::exterior;
            const std::uint32_t flags = (piece.two_sided ? wmo::Material::two_sided : 0) |
                                        (daylit ? wmo::Material::lit_as_exterior : 0);
            if (piece.role != Role::collision) {
                users[{piece.face->material, flags}].push_back(&piece);
            }
        }
    }
    for (const auto& [key, pieces] : users) {
        const Result<std::size_t> material = table.add(key.first, key.second);
        DIORAMA_TRY(material);
        for (Piece* piece : pieces) {
            piece->material = *material;
        }
    }
    return {};
}

} // namespace diorama::wow::build
