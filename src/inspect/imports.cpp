#include "inspect/imports.hpp"

#include "api/games.hpp"
#include "core/extensions.hpp"
#include "core/text.hpp"
#include "vfs/path.hpp"

#include <algorithm>

namespace diorama::inspect {
namespace {

/// Every run of the characters that a file's name can have, as a stem.
void add_mentions(std::string_view text, const core::CodePage& code_page,
                  std::set<std::string>& stems) {
    constexpr std::size_t longest_name = 260;
    const auto in_text = [](unsigned char c) { return c >= ' ' && c != '"'; };
    for (auto start = text.begin(); start != text.end();) {
        const auto end = std::find_if_not(start, text.end(), in_text);
        // It is decoded first, since the second byte of a letter may be that of a separator.
        const std::string piece =
            code_page.is_given() ? code_page.to_utf8({start, end}) : std::string{start, end};
        for (const std::string_view run : core::split(piece, "\\/=;,|<>*?:")) {
            if (run.size() <= longest_name) {
                stems.insert(stem_in(run));
                stems.insert(vfs::fold(run));
            }
            for (const std::string_view word : core::split(run, " (){}[]'")) {
                stems.insert(stem_in(word.substr(0, longest_name)));
            }
        }
        start = end == text.end() ? end : end + 1;
    }
}

/// What any game says of it.
asset::FileRole role_of(std::string_view path) {
    const std::string folded = vfs::fold(vfs::clean(path).text);
    asset::FileRole all;
    for (const asset::Game& game : api::games().all()) {
        const asset::FileRole role = game.role_of ? game.role_of(folded) : asset::FileRole{};
        all.shows_its_uses |= role.shows_its_uses;
        all.marks_map |= role.marks_map;
        all.is_implied |= role.is_implied;
        all.lists_files |= role.lists_files;
        all.names_files |= role.names_files;
        all.follows = all.follows.empty() ? role.follows : all.follows;
    }
    return all;
}

} // namespace

bool looks_stock(std::string_view path, bool is_in_map) {
    const std::string clean = vfs::fold(vfs::clean(path).text);
    const std::size_t slash = clean.find('/');
    return slash != std::string::npos && core::is_ascii(clean) &&
           std::ranges::any_of(api::games().all(), [&](const asset::Game& game) {
               return (!is_in_map || !game.layout.map_file.empty()) &&
                      std::ranges::count(game.stock_folders, clean.substr(0, slash)) > 0;
           });
}

bool has_game(const vfs::FileSystem& layers) {
    const auto is_mounted = [&](std::string_view path) { return layers.find(path).has_value(); };
    return std::ranges::any_of(api::games().all(), [&](const asset::Game& game) {
        return std::ranges::any_of(game.signs, is_mounted);
    });
}

Imports::Bundle& Imports::bundle_of(const FoundFile& file) {
    return bundles_[file.archives.empty() ? file.root : file.archives.back()->name()];
}

void Imports::note_unknown_uses(const FoundFile& file) {
    bundle_of(file).has_unknown_uses = true;
}

void Imports::note_file(const FoundFile& file, const vfs::FileSystem& data) {
    using enum vfs::FileKind;
    if (file.named) {
        return;
    }
    Bundle& bundle = bundle_of(file);
    std::string_view path = file.archives.empty()
                                ? std::string_view{file.input}.substr(file.root.size())
                                : file.location.path;
    if (file.map && !file.archives.empty() && file.map != file.archives.back()) {
        path.remove_prefix(file.map->name().size() - file.archives.back()->name_of("").size());
    }
    const std::string stem = stem_in(path);
    const vfs::FileKind kind = data.conventions().kind_of(path);
    const asset::FileRole role = role_of(path);
    bundle.has_models = bundle.has_models || role.shows_its_uses;
    bundle.is_map = bundle.is_map || role.marks_map;
    const bool is_asset = kind == model || kind == texture || kind == sound;
    if (is_asset) {
        // A file at a stock path replaces the game's own, and one without a name cannot be told.
        if (!looks_stock(path, file.map != nullptr) && !stem.starts_with("file0") &&
            !role.is_implied) {
            bundle.imports.push_back(
                {file.location.name(), stem, role.follows, kind, vfs::fold(vfs::clean(path).text)});
        }
    }
    if ((!is_asset || role.names_files) && !role.lists_files && !stem.starts_with('(')) {
        if (const Result<vfs::File> read = data.read(file.location)) {
            add_mentions(core::as_text(read->bytes), read->code_page, bundle.mentioned);
        }
    }
}

void Imports::note_use(const vfs::Location& location, const std::string& user) {
    used_by_[user].insert(location.name());
}

void Imports::note_mentions(const vfs::File& text) {
    add_mentions(core::as_text(text.bytes), text.code_page, mentioned_);
}

void Imports::note_pieces(std::span<const asset::MapUses::Piece> pieces) {
    for (const auto& [text, follows_more, leads_more] : pieces) {
        std::string piece = vfs::fold(text);
        std::ranges::replace(piece, '\\', '/');
        if (leads_more) {
            starts_.insert(piece.substr(piece.starts_with('/') ? 1 : 0));
        } else if (follows_more && !vfs::extension_of(piece).empty()) {
            ends_.emplace(core::without_extension(piece));
        }
    }
}

void Imports::note_missing(std::string_view path) {
    const std::string stem = stem_in(path);
    missing_.insert(stem);
    misses_foreign_name_ = misses_foreign_name_ || !core::is_ascii(stem);
}

bool Imports::may_be_named(const Import& one, const Bundle& bundle) const {
    // A doodad's variations are numbered, and so is much that scripts choose among.
    const std::string unnumbered = one.stem.substr(0, one.stem.find_last_not_of("0123456789") + 1);
    for (const std::string& stem : {one.stem, one.follows, bundle.is_map ? unnumbered : one.stem}) {
        if (bundle.mentioned.contains(stem) || mentioned_.contains(stem)) {
            return true;
        }
    }
    constexpr std::size_t shortest_start = 3;
    const std::string_view path = core::without_extension(one.path);
    for (std::size_t i = 1; i <= path.size(); ++i) {
        if (ends_.contains(path.substr(path.size() - i)) ||
            (i >= shortest_start &&
             (starts_.contains(path.substr(0, i)) || starts_.contains(one.stem.substr(0, i))))) {
            return true;
        }
    }
    return false;
}

std::vector<std::string> Imports::unused() const {
    std::set<std::string> doubted;
    for (const auto& [name, bundle] : bundles_) {
        for (const Import& one : bundle.imports) {
            const bool can_tell =
                bundle.is_map || (bundle.has_models && one.kind != vfs::FileKind::model);
            // It may be what is missing: at another path, or named in another code page.
            const bool may_be_missed =
                missing_.contains(one.stem) || (misses_foreign_name_ && !core::is_ascii(one.stem));
            if (can_tell && !bundle.has_unknown_uses && !may_be_missed &&
                !may_be_named(one, bundle)) {
                doubted.insert(one.name);
            }
        }
    }
    std::vector<std::string> in_use;
    for (const auto& [user, files] : used_by_) {
        if (!doubted.contains(user)) {
            in_use.push_back(user);
        }
    }
    while (!in_use.empty()) {
        const auto files = used_by_.find(in_use.back());
        in_use.pop_back();
        if (files != used_by_.end()) {
            std::ranges::copy_if(files->second, std::back_inserter(in_use),
                                 [&](const std::string& file) { return doubted.erase(file) > 0; });
        }
    }
    return {doubted.begin(), doubted.end()};
}

} // namespace diorama::inspect
