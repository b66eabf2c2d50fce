#include "cli/batch/gallery.hpp"

#include <fmt/core.h>

#include <cctype>

namespace diorama::batch {
namespace {

std::string escaped(std::string_view text) {
    std::string out;
    for (const char c : core::printable(text)) {
        out += std::string_view{"<>&\"'"}.find(c) == std::string_view::npos
                   ? std::string{c}
                   : fmt::format("&#{};", int{c});
    }
    return out;
}

std::string link_to(std::string_view path) {
    std::string out = "./";
    for (const unsigned char c : path) {
        const bool plain =
            (c < 0x80 && std::isalnum(c) != 0) || c == '/' || c == '.' || c == '-' || c == '_';
        out += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
    }
    return out;
}

std::string medium_for(const std::string& path) {
    const std::string link = link_to(path);
    if (path.ends_with(".mp4") || path.ends_with(".webm")) {
        return fmt::format(R"(<video src="{}" controls loop preload="metadata"></video>)", link);
    }
    if (path.ends_with(".wav")) {
        return fmt::format(R"(<audio src="{}" controls preload="none"></audio>)", link);
    }
    return fmt::format(R"(<a href="{0}"><img src="{0}" loading="lazy" alt="{1}"></a>)", link,
                       escaped(path));
}

} // namespace

std::string_view gallery_start() {
    return R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Diorama gallery</title>
<style>
body { margin: 0; background: #1b1d22; color: #d8dbe2; font: 14px/1.4 system-ui, sans-serif }
header { position: sticky; top: 0; display: flex; flex-wrap: wrap; gap: 16px; align-items: center; padding: 12px 16px; background: inherit }
input[type=search] { flex: 0 1 320px; padding: 6px 10px; border: 1px solid #454a55; border-radius: 6px; background: #2b2f36; color: inherit; font: inherit }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 16px; align-items: start; padding: 0 16px 16px }
figure { margin: 0; border-radius: 8px; background: #24272e; overflow: hidden; overflow-wrap: anywhere }
figure.failed { outline: 1px solid #d9665e }
img, video, audio { display: block; width: 100% }
img { aspect-ratio: auto 1 }
figcaption, details { margin: 8px 10px }
details { color: #a3a9b5; font-size: 12px }
ul { margin: 4px 0; padding-left: 16px }
</style>
<header><input type="search" placeholder="Filter by name" aria-label="Filter by name">
<label><input type="checkbox"> Failures only</label> <output></output></header>
<main>
)";
}

std::string gallery_card(const Json& entry) {
    const bool ok = entry["status"] == "ok";
    std::string notes;
    for (const Json& diagnostic : entry["diagnostics"]) {
        notes += "<li>" + escaped(diagnostic["message"].get<std::string>());
    }
    if (const std::size_t count = entry["diagnostics"].size(); count > 0) {
        notes =
            fmt::format("<details{}><summary>{}</summary><ul>{}</ul></details>", ok ? "" : " open",
                        ok ? fmt::format("{} warning{}", count, count == 1 ? "" : "s")
                           : escaped(entry["status"].get<std::string>()),
                        notes);
    }
    std::string cards;
    for (const std::string path : entry["outputs"]) {
        cards +=
            fmt::format("<figure>{}<figcaption>{}</figcaption>{}</figure>\n", medium_for(path),
                        escaped(path.substr(0, path.rfind('.'))), ok && cards.empty() ? notes : "");
    }
    return ok ? cards
              : cards +
                    fmt::format("<figure class=\"failed\"><figcaption>{}</figcaption>{}</figure>\n",
                                escaped(entry["name"].get<std::string>()), notes);
}

std::string_view gallery_end() {
    return R"(</main>
<script>
const [search, failures] = document.querySelectorAll("input");
const cards = [...document.querySelectorAll("figure")];
function filter() {
  for (const card of cards) {
    const name = card.querySelector("figcaption").textContent.toLowerCase();
    card.hidden = !name.includes(search.value.toLowerCase()) || (failures.checked && !card.className);
  }
  document.querySelector("output").value = `${cards.filter(card => !card.hidden).length} of ${cards.length}`;
}
addEventListener("input", filter);
filter();
</script>
</html>
)";
}

} // namespace diorama::batch
