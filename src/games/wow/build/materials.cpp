#include "games/wow/build/materials.hpp"

#include "core/gamma.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "image/blp_writer.hpp"

#include <fmt/core.h>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <map>

namespace diorama::wow::build {
namespace {

constexpr std::uint32_t glow_shader = 9;

/// All that a texture is made from.
struct Recipe {
    std::optional<std::size_t> picture;
    std::array<float, 4> tint{};
    model::Alpha alpha = model::Alpha::opaque;
    float cutoff = 0;
    glm::bvec2 mirrored{false}; ///< See `mapping_of`.

    bool operator==(const Recipe&) const = default;
};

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

Image paint(const Recipe& recipe, std::span<const Image> pictures) {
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

class MaterialTable {
public:
    explicit MaterialTable(const TextureNaming& naming) : naming_{naming} {
        add_name(made_.texture_names, ""); // For the slots that are not used.
    }

    std::size_t add(const model::Material& material, std::uint32_t flags) {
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
        wmo::Material record{.flags = flags | (material.lit && !is_lamp ? 0 : Flag::unlit) |
                                      (base.repeat_u ? 0 : Flag::clamp_u) |
                                      (base.repeat_v ? 0 : Flag::clamp_v),
                             .blend = static_cast<std::uint32_t>(material.alpha),
                             .first_texture = texture(name, {index_of(material.base),
                                                             {tint.r, tint.g, tint.b, tint.a},
                                                             material.alpha,
                                                             material.alpha_cutoff,
                                                             mirrored}),
                             .diffuse = {255, 255, 255, 255}};
        if (peak > 0 && !is_lamp) {
            record.shader = glow_shader;
            record.second_texture =
                texture(name + "_glow", {.picture = index_of(material.emission_map),
                                         .tint = {shown.r, shown.g, shown.b, 1},
                                         .mirrored = mirrored});
        }
        // Those that differ only in name are one.
        const auto [known, is_new] =
            numbers_.try_emplace({record.flags, record.shader, record.blend, record.first_texture,
                                  record.second_texture, emission.r, emission.g, emission.b},
                                 made_.records.size());
        if (!is_new) {
            return known->second;
        }
        if (peak > 0) {
            Emission& glow = made_.emissions.emplace_back(Emission{made_.records.size(), emission});
            if (material.emission_map) {
                // The texture is tinted already.
                glow.radiance = glm::vec3{std::max(peak, 1.0F)};
                glow.texture = wmo::name_at(made_.texture_names, record.second_texture);
            }
        }
        made_.records.push_back(record);
        return made_.records.size() - 1;
    }

    Materials finish(std::span<const Image> pictures, const core::Workers& workers) {
        workers.for_each(recipes_.size(), 1, [&](std::size_t i) {
            made_.textures[i].bytes = image::encode_blp(paint(recipes_[i], pictures));
        });
        return std::move(made_);
    }

private:
    std::uint32_t texture(std::string_view name, const Recipe& recipe) {
        const std::size_t index = std::ranges::find(recipes_, recipe) - recipes_.begin();
        if (index == recipes_.size()) {
            const std::string stem = file_name_for(naming_.stem) + '_' + file_name_for(name);
            std::string file = stem + ".blp";
            for (int copy = 2; std::ranges::count(made_.textures, file, &TextureFile::name) > 0;
                 ++copy) {
                file = fmt::format("{}_{}.blp", stem, copy);
            }
            recipes_.push_back(recipe);
            offsets_.push_back(add_name(
                made_.texture_names, naming_.folder.empty() ? file : naming_.folder + '\\' + file));
            made_.textures.push_back({std::move(file)});
        }
        return offsets_[index];
    }

    const TextureNaming& naming_;
    Materials made_;
    /// By all that can differ between records, and then the emission.
    using Look = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t,
                            std::uint32_t, float, float, float>;
    std::map<Look, std::size_t> numbers_;
    std::vector<Recipe> recipes_; ///< These two have an entry for each texture.
    std::vector<std::uint32_t> offsets_;
};

} // namespace

std::uint32_t add_name(wmo::Names& names, std::string_view name) {
    const auto offset = static_cast<std::uint32_t>(names.size());
    names.insert(names.end(), name.begin(), name.end());
    names.resize((names.size() + 4) / 4 * 4);
    return offset;
}

Materials make_materials(Plan& plan, const model::Model& model, std::span<const Image> pictures,
                         const TextureNaming& naming, const core::Workers& workers) {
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
    MaterialTable table{naming};
    for (const auto& [key, pieces] : users) {
        const std::size_t material = table.add(model.materials[key.first], key.second);
        for (Piece* piece : pieces) {
            piece->material = material;
        }
    }
    return table.finish(pictures, workers);
}

} // namespace diorama::wow::build
