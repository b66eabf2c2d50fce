#include "model/import/obj/materials.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "model/import/obj/statements.hpp"
#include "model/import/surfaces.hpp"
#include "vfs/path.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

namespace diorama::importing::obj {
namespace {

constexpr auto companion = asset::Loader::Kind::companion;
constexpr glm::vec4 plain_grey{0.6F, 0.6F, 0.6F, 1};

/// tinyobjloader takes three words after -o, -s and -t and two after -mm, even when there are fewer
/// numbers and the file's name is among them.
std::string with_whole_options(std::string_view rest) {
    std::string whole;
    const auto next_word = [&rest] { return rest.substr(0, rest.find_first_of(" \t")); };
    const auto take_word = [&] {
        whole.append(next_word()).push_back(' ');
        rest = core::trim(rest.substr(next_word().size()));
    };
    while (rest.starts_with('-') && next_word() != rest) {
        const std::string_view option = next_word();
        const bool is_triple = option == "-o" || option == "-s" || option == "-t";
        take_word();
        take_word();
        for (int more = is_triple ? 2 : option == "-mm" ? 1 : 0; more > 0; --more) {
            if (core::parse_number<float>(next_word())) {
                take_word();
            } else {
                whole += option == "-o" ? "0 " : "1 ";
            }
        }
    }
    return whole.append(rest);
}

/// The library in the one spelling that tinyobjloader knows, with only what is used of it. Some of
/// its versions end a name at a space, so each material is called by its place in `names`.
std::string respelled(const vfs::File& library, std::vector<std::string>& names,
                      std::set<std::string>& unread) {
    static const std::map<std::string_view, std::string_view> spellings{
        {"kd", "Kd"},         {"ke", "Ke"},         {"d", "d"},         {"tr", "Tr"},
        {"map_kd", "map_Kd"}, {"map_ke", "map_Ke"}, {"map_d", "map_d"}, {"norm", "norm"},
        {"map_kn", "norm"},   {"map_bump", "bump"}, {"bump", "bump"}};
    std::string text;
    for_each_statement(library, [&](const Statement& statement) {
        const std::string& keyword = statement.keyword;
        const auto known = spellings.find(keyword);
        if (keyword == "newmtl") {
            text += fmt::format("newmtl {}\nKd {} {} {}\n", names.size(), plain_grey.r,
                                plain_grey.g, plain_grey.b);
            names.emplace_back(statement.rest);
        } else if (known == spellings.end()) {
            if ((keyword.starts_with("map_") && keyword != "map_ka") || keyword == "disp") {
                unread.emplace("maps other than colour, opacity, emission and normals");
            }
        } else if (keyword.size() > 2) {
            text += fmt::format("{} {}\n", known->second, with_whole_options(statement.rest));
        } else if (std::vector<std::string> numbers = numbers_in(statement.rest);
                   !numbers.empty()) {
            numbers.resize(3, std::string{numbers[0]}); // One number is a grey.
            text += fmt::format("{} {}\n", known->second, fmt::join(numbers, " "));
        }
        return true;
    });
    return text;
}

} // namespace

Materials::Materials(const vfs::File& file, asset::Loader& loader, MeshFile& mesh)
    : file_{file}, loader_{loader}, mesh_{mesh} {
    // Projects select triangles by this name.
    mesh_.model.materials.push_back({.name = "DefaultMaterial", .color = plain_grey});
}

bool Materials::exists(std::string_view name) const {
    return loader_.find(companion, path_from(file_.location, name, loader_), &file_.location)
        .has_value();
}

void Materials::read_libraries(std::string_view names) {
    // A space is within one name, as exporters have it, or between two, as the format has it.
    const std::vector<std::string_view> words = core::split(names, " \t");
    const bool is_list = std::ranges::all_of(words, [](std::string_view word) {
        return core::lower_case(unquoted(word)).ends_with(".mtl");
    });
    for (const std::string_view name : is_list ? words : std::vector{names}) {
        if (libraries_.emplace(name).second) {
            read_library(unquoted(name));
        }
    }
    declared_ = mesh_.model.materials.size();
}

void Materials::read_library(std::string_view name) {
    // A mesh that was renamed with its library still has the old name inside.
    const std::string twin = core::with_ending(vfs::file_name_of(file_.location.path), ".mtl");
    const bool takes_twin = !exists(name) && exists(twin);
    const std::string_view taken = takes_twin ? twin : name;
    const std::string path = path_from(file_.location, taken, loader_);
    const std::optional<vfs::File> library = loader_.read(companion, path, &file_.location);
    mesh_.companions.push_back(path);
    if (library && takes_twin) {
        loader_.warn_loose_match(companion, name, library->location, file_.location);
    }
    if (!library || !libraries_.insert('\n' + library->name).second) {
        return;
    }
    std::vector<std::string> names;
    std::istringstream text{respelled(*library, names, mesh_.unread)};
    std::map<std::string, int> numbers;
    std::vector<tinyobj::material_t> all;
    tinyobj::LoadMtl(&numbers, &all, &text, nullptr, nullptr);

    const std::string_view folder = taken.substr(0, taken.find_last_of("/\\") + 1);
    for (const tinyobj::material_t& from : all) {
        const std::optional<std::size_t> place = core::parse_number<std::size_t>(from.name);
        if (!place) {
            continue;
        }
        model::Material material{
            .color = {from.diffuse[0], from.diffuse[1], from.diffuse[2], from.dissolve},
            .base = use_of(folder, from.diffuse_texname, from.diffuse_texopt),
            .emission = {from.emission[0], from.emission[1], from.emission[2]},
            .emission_map = use_of(folder, from.emissive_texname, from.emissive_texopt),
            .normal_map = from.normal_texname.empty()
                              ? use_of(folder, from.bump_texname, from.bump_texopt)
                              : use_of(folder, from.normal_texname, from.normal_texopt),
            .normal_scale = core::clamp_finite(from.bump_texopt.bump_multiplier, -10.0F, 10.0F),
            .opacity_map = use_of(folder, from.alpha_texname, from.alpha_texopt)};
        settle_classic(material);
        add(names.at(*place), std::move(material));
    }
}

void Materials::add(std::string_view name, model::Material material) {
    std::vector<model::Material>& all = mesh_.model.materials;
    material.name = core::to_utf8(name);
    const auto [place, is_new] = by_name_.try_emplace(material.name, all.size());
    by_lower_name_.try_emplace(core::fold_case(material.name), place->second);
    (is_new ? all.emplace_back() : all[place->second]) = std::move(material);
}

std::size_t Materials::index_of(std::string_view name) {
    const std::string text = core::to_utf8(name);
    if (const auto same = by_name_.find(text); same != by_name_.end()) {
        return same->second;
    }
    if (const auto alike = by_lower_name_.find(core::fold_case(text));
        alike != by_lower_name_.end() && !is_plain(alike->second)) {
        return alike->second;
    }
    if (name.empty()) {
        return 0;
    }
    add(name, {.color = plain_grey});
    return mesh_.model.materials.size() - 1;
}

std::optional<model::TextureUse> Materials::use_of(std::string_view folder, const std::string& name,
                                                   const tinyobj::texture_option_t& options) {
    std::string path{unquoted(name)};
    if (path.empty()) {
        return std::nullopt;
    }
    // The format counts from the library's folder, and some exporters from the mesh's.
    const auto lies_at = [this](const std::string& place) {
        const std::optional<vfs::Location> found = loader_.files().find(
            {.path = path_from(file_.location, place, loader_), .from = &file_.location});
        return found && found->rule != MatchRule::trailing_path;
    };
    // When neither has it, a path that climbs keeps the format's meaning for the advice.
    if (std::string beside = std::string{folder} + path;
        !folder.empty() && (lies_at(beside) || (vfs::clean(path).climbs > 0 && !lies_at(path)))) {
        path = std::move(beside);
    }
    const auto [place, is_new] = textures_.try_emplace(path, textures_.size());
    if (is_new) {
        mesh_.model.textures.push_back({path});
    }
    const auto pair_of = [](const float* numbers) {
        return glm::vec2{core::clamp_finite(numbers[0], -1e9F, 1e9F),
                         core::clamp_finite(numbers[1], -1e9F, 1e9F)};
    };
    const glm::vec2 scale = pair_of(options.scale);
    const glm::vec2 offset = pair_of(options.origin_offset);
    // There V runs up.
    return model::TextureUse{.texture = place->second,
                             .repeat_u = !options.clamp,
                             .repeat_v = !options.clamp,
                             .transform = {{offset.x, 1 - scale.y - offset.y}, 0, scale}};
}

} // namespace diorama::importing::obj
