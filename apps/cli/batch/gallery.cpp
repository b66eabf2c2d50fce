#include "cli/batch/gallery.hpp"

#include "cli/batch/asset_view.hpp"
#include "cli/batch/names.hpp"
#include "cli/batch/player.hpp"
#include "core/try.hpp"

#include <cmath>

namespace diorama::batch {
namespace {

/// So many show at a time. The rest wait in a template, where they cost a browser next to nothing.
constexpr std::size_t cards_shown = 120;

/// A stretch of index.html, which these marks cut into three.
std::string_view index_part(std::size_t number) {
    constexpr std::string_view mark = "<!-- cards -->\n";
    std::string_view text = page_file("index.html");
    for (; number > 0; --number) {
        text.remove_prefix(text.find(mark) + mark.size());
    }
    return text.substr(0, text.find(mark));
}

std::string hex_of(const Color& colour) {
    const auto level = [](float share) { return std::lround(share * 255); };
    return fmt::format("{:02x}{:02x}{:02x}", level(colour.r), level(colour.g), level(colour.b));
}

/// Those by which the player shows what the previews do.
Json player_attributes(const Request& request) {
    const Color& background = request.picture.background;
    Json attributes = Json::array();
    const auto add = [&](std::string_view name, const std::string& value) {
        if (!value.empty()) {
            attributes.push_back({{"name", name}, {"value", value}});
        }
    };
    add("team", std::to_string(request.play.team));
    add("sequence", request.play.sequence);
    add("encoding", request.input.encoding);
    add("art", request.input.hd ? "hd" : "");
    add("background", background.a < 1 ? "transparent" : hex_of(background));
    for (const auto& [name, choice] : request.play.variants) {
        add(name, choice);
    }
    return attributes;
}

} // namespace

Gallery::Gallery() : card_{page_file("card.html")}, page_{page_file("asset.html")} {}

Result<Gallery> Gallery::create(const GalleryOptions& options, GalleryFiles& files) {
    const Color& background = options.request.picture.background;
    Gallery gallery;
    gallery.shared_ = {{"cards_shown", cards_shown},
                       {"files", gallery_files_name},
                       {"backdrop", background.a < 1 ? "" : hex_of(background)}};
    for (const auto& [value, file] : {std::pair{"style", "gallery.css"},
                                      {"index_script", "index.js"},
                                      {"asset_script", "asset.js"}}) {
        const std::string_view name = file;
        const Result<std::string> shared =
            files.add_shared(page_file(name), name.substr(name.find('.')));
        DIORAMA_TRY(shared);
        gallery.shared_[value] = *shared;
    }
    if (!options.player.empty()) {
        const Result<std::string> folder = files.add_player(options.player);
        DIORAMA_TRY(folder);
        gallery.shared_["player_script"] = fmt::format("{}/{}", *folder, player_script);
        gallery.shared_["player_attributes"] = player_attributes(options.request);
    }
    return gallery;
}

std::string Gallery::index_start() const {
    Json values = shared_;
    values["top"] = "./";
    return Template{index_part(0)}.fill(values);
}

Gallery::Shown Gallery::show(const Json& line, const Json& report,
                             std::span<const std::string> users) {
    Json values = view_of(line, report, users);
    values.update(shared_);
    values["top"] = "./";
    Shown shown{cards_++ == cards_shown ? Template{index_part(1)}.fill(shared_) : ""};
    shown.card += card_.fill(values);
    values["top"] = "../";
    shown.page = page_.fill(values);
    return shown;
}

std::string Gallery::index_end() const {
    return (cards_ <= cards_shown ? Template{index_part(1)}.fill(shared_) : "") +
           Template{index_part(2)}.fill(shared_);
}

} // namespace diorama::batch
