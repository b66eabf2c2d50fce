#include "demo/sources.hpp"

#include "core/text.hpp"
#include "demo/vale.hpp"
#include "image/blp1.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::demo {
namespace {

struct Text {
    std::string_view path;
    std::string_view text;
};

constexpr std::array texts{
#include "embedded.inc"
};

struct Parts {
    Named<Mesh> shapes;
    Named<std::string> keys;
};

/// The model's own extent, once for each of its sequences, as a Geoset lists them.
std::string sequence_extents(std::string_view model, std::string_view extent) {
    std::string text;
    for (std::size_t at = 0; (at = model.find("\tAnim \"", at + 1)) != std::string_view::npos;) {
        text += fmt::format("\n\tAnim {{ {} }}", extent);
    }
    return text;
}

/// Fills in each @name@: a shape, computed keys, or "extent", which repeats the model's own.
std::string mdl_of(std::string_view model, const Parts& parts) {
    const std::string_view from_extent = model.substr(model.find("MinimumExtent"));
    const std::string_view extent = from_extent.substr(0, from_extent.find('\n'));
    std::string text;
    bool is_name = false;
    for (std::size_t at = 0; at < model.size(); is_name = !is_name) {
        const std::string_view piece = model.substr(at, model.find('@', at) - at);
        at += piece.size() + 1;
        if (!is_name) {
            text += piece;
        } else if (const auto shape = parts.shapes.find(piece); shape != parts.shapes.end()) {
            text += mdl_text(shape->second) + sequence_extents(model, extent);
        } else {
            text += piece == "extent" ? extent : parts.keys.at(std::string{piece});
        }
    }
    return text;
}

/// The text has a line for each column of the table, and spaces between its cells.
std::string slk_of(std::string_view table) {
    std::vector<std::vector<std::string_view>> columns;
    for (const std::string_view line : core::split(table, "\n")) {
        columns.push_back(core::split(line, " "));
    }
    const std::size_t rows = columns.front().size();
    std::string text = fmt::format("ID;PDiorama;N;E\r\nB;X{};Y{}\r\n", columns.size(), rows);
    for (std::size_t y = 0; y < rows; ++y) {
        for (std::size_t x = 0; x < columns.size(); ++x) {
            const std::string_view cell = columns[x].at(y);
            const bool number = cell.find_first_not_of("0123456789.") == std::string_view::npos;
            text +=
                fmt::format("C;X{0};Y{1};K{3}{2}{3}\r\n", x + 1, y + 1, cell, number ? "" : "\"");
        }
    }
    return text + "E\r\n";
}

bool is_mentioned(const std::string& name) {
    return std::ranges::any_of(
        texts, [&](const Text& one) { return one.text.find(name) != std::string_view::npos; });
}

core::Bytes bytes_of(std::string_view text) {
    return {text.begin(), text.end()};
}

} // namespace

Named<core::Bytes> make_text_sources() {
    Parts parts{portal_shapes(), walk_keys()};
    parts.shapes.merge(small_shapes());
    Named<core::Bytes> files;
    for (const auto& [path, text] : texts) {
        if (path.ends_with(".mdl")) {
            files.emplace(path, bytes_of(mdl_of(text, parts)));
        } else if (!path.ends_with(".txt")) {
            files.emplace(path, bytes_of(text));
        } else {
            files.emplace(fmt::format("{}.slk", path.substr(0, path.rfind('.'))),
                          bytes_of(slk_of(text)));
        }
    }
    return files;
}

Named<core::Bytes> make_sources() {
    Named<core::Bytes> files = make_text_sources();
    Named<Image> textures = surface_textures();
    textures.merge(effect_textures());
    for (const auto& [name, texture] : textures) {
        // Models name BLP files, as the game needs; the keep and the map name PNG files.
        if (is_mentioned(name + ".blp")) {
            files.emplace(fmt::format("Textures/{}.blp", name), *image::encode_blp1(texture, name));
        }
        if (is_mentioned(name + ".png")) {
            files.emplace(fmt::format("Textures/{}.png", name), image::encode_png(texture));
        }
    }
    for (auto& [name, sound] : sounds()) {
        files.emplace(fmt::format("Sounds/{}.wav", name), std::move(sound));
    }
    for (auto& [name, member] : make_vale()) {
        files.emplace("Vale.w3x/" + name, std::move(member));
    }
    files.emplace("keep.obj", bytes_of(keep_mesh()));
    files.emplace("ground.png", image::encode_png(height_map()));
    return files;
}

} // namespace diorama::demo
