#include "games/wow/build/game_materials.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/build/game_paths.hpp"
#include "games/wow/build/names.hpp"
#include "games/wow/play/extras.hpp"
#include "games/wow/play/paths.hpp"
#include "vfs/list_file.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow::build {
namespace {

bool is_named(const Project::Material& edit, std::string_view name) {
    return name == edit.name || base_name(name) == edit.name;
}

} // namespace

std::optional<std::uint32_t> number_in(const model::Extras& extras, std::string_view key) {
    const auto found = extras.find(key);
    const double* number = found == extras.end() ? nullptr : std::get_if<double>(&found->second);
    if (number == nullptr) {
        return core::parse_number<std::uint32_t>(core::trim(text_in(extras, key)));
    }
    const bool is_whole = *number >= 0 && *number <= UINT32_MAX && *number == std::floor(*number);
    return is_whole ? std::optional{static_cast<std::uint32_t>(*number)} : std::nullopt;
}

std::string text_in(const model::Extras& extras, std::string_view key) {
    const auto found = extras.find(key);
    const auto* text = found == extras.end() ? nullptr : std::get_if<std::string>(&found->second);
    return text == nullptr ? "" : *text;
}

Project::Material game_material(const model::Material& material, const Project& project) {
    Project::Material game{.shader = number_in(material.extras, extra::shader),
                           .flags = number_in(material.extras, extra::flags),
                           .blend = number_in(material.extras, extra::blend)};
    std::ranges::transform(extra::textures, game.textures.begin(),
                           [&](const char* key) { return text_in(material.extras, key); });
    // A bare file name is what a modelling program calls a material after its picture.
    if (const std::string_view name = base_name(material.name);
        game.textures[0].empty() && core::lower_case(name).ends_with(".blp") &&
        name.find_first_of("/\\") != std::string_view::npos) {
        game.textures[0] = name;
    }
    for (const Project::Material& edit : project.materials) {
        if (is_named(edit, material.name)) {
            for (std::size_t i = 0; i < game.textures.size(); ++i) {
                game.textures[i] = edit.textures[i].empty() ? game.textures[i] : edit.textures[i];
            }
            game.shader = edit.shader ? edit.shader : game.shader;
            game.flags = edit.flags ? edit.flags : game.flags;
            game.blend = edit.blend ? edit.blend : game.blend;
        }
    }
    return game;
}

Result<std::uint32_t> texture_field(std::string_view path, wmo::Root& root, std::string_view file) {
    const std::optional<std::uint32_t> id = vfs::id_in(path);
    if (id.has_value() != root.texture_names.empty()) {
        return core::error(
            "wrong-kind-of-name", {file},
            fmt::format("this building names its textures by {}, so it cannot take \"{}\"",
                        id ? "path" : "number", path),
            id ? "give the texture's game path" : "name one of the game's textures, as in id:123");
    }
    if (id) {
        return *id;
    }
    const std::string spelled = with_separator(path, '\\');
    for (std::size_t offset = 0; offset < root.texture_names.size();) {
        const std::string_view known =
            wmo::name_at(root.texture_names, static_cast<std::int64_t>(offset));
        if (known == spelled) {
            return static_cast<std::uint32_t>(offset);
        }
        offset += known.size() + 1;
    }
    return wmo::add_name(root.texture_names, spelled);
}

Result<> apply(const Project::Material& game, wmo::Material& record, wmo::Root& root,
               std::string_view file) {
    const std::array fields{&record.first_texture, &record.second_texture, &record.third_texture};
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (!game.textures[i].empty() && game.textures[i] != texture_name(root, *fields[i])) {
            const Result<std::uint32_t> field = texture_field(game.textures[i], root, file);
            DIORAMA_TRY(field);
            *fields[i] = *field;
        }
    }
    record.shader = game.shader.value_or(record.shader);
    record.flags = game.flags.value_or(record.flags);
    record.blend = game.blend.value_or(record.blend);
    return {};
}

void report_unmatched_materials(const Project& project, const std::vector<std::string>& names,
                                const Report& report) {
    for (const Project::Material& edit : project.materials) {
        if (std::ranges::none_of(names,
                                 [&](const std::string& one) { return is_named(edit, one); })) {
            report.warn("edit-unmatched", fmt::format("no material is named \"{}\"", edit.name),
                        "the edit is kept, and has no effect");
        }
    }
}

} // namespace diorama::wow::build
