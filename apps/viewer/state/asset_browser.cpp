#include "viewer/state/asset_browser.hpp"

#include "api/games.hpp"
#include "api/input.hpp"
#include "core/json.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "diorama/files.hpp"
#include "inspect/walk.hpp"
#include "output/file.hpp"
#include "platform/disk.hpp"
#include "vfs/path.hpp"

#include <algorithm>
#include <fstream>
#include <set>

namespace diorama::viewer {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view format_name = "diorama-viewer";
constexpr int format_version = 1;
constexpr std::size_t most_entries = 1'000'000;

std::string whole_name_of(const fs::path& path) {
    return core::text_of(platform::real_path_so_far(path));
}

/// By its name alone. A project and an actor's text are JSON.
bool is_worth_listing(std::string_view path) {
    const vfs::Conventions& conventions = api::games().conventions();
    const vfs::FileKind kind = conventions.kind_of(path);
    return (kind != vfs::FileKind::other && kind != vfs::FileKind::sound &&
            !conventions.is_named_as_part(path)) ||
           inspect::extension_in(path) == ".json";
}

/// Its path from the top of the archive, or of the highest of these folders that holds it.
std::string game_path_of(const inspect::FoundFile& file, const std::vector<std::string>& folders) {
    std::string path = file.location.path;
    for (const std::string& folder : folders) {
        const std::string below =
            core::text_of(core::path_of(file.input).lexically_relative(core::path_of(folder)));
        if (file.member.empty() && !below.starts_with("..") && below.size() > path.size()) {
            path = below;
        }
    }
    return path;
}

std::vector<AssetBrowser::Entry> entries_in(const std::vector<std::string>& paths,
                                            const InputRequest& options, std::stop_source stop) {
    std::vector<AssetBrowser::Entry> entries;
    std::set<std::string> seen;
    const auto add = [&](const inspect::FoundFile& file) {
        if (is_worth_listing(file.location.path) &&
            seen.insert(file.input + ':' + file.member).second) {
            entries.push_back({core::printable(file.name), file.input, file.member,
                               vfs::fold(file.name), game_path_of(file, paths)});
        }
        if (entries.size() >= most_entries) {
            stop.request_stop();
        }
    };
    InputRequest no_data = options;
    no_data.data.clear();
    no_data.file.clear();
    std::string no_file;
    const Result<Files> files = api::mount_data(no_data, no_file);
    if (!files) {
        return entries; // Opening any file says why.
    }
    inspect::Walk{files->system(),
                  false,
                  {},
                  add,
                  [](const inspect::FoundFile&, const Diagnostic&) {},
                  [&stop] { return stop.stop_requested(); }}
        .run(paths);
    return entries;
}

} // namespace

Result<> AssetBrowser::load() {
    std::ifstream file{platform::system_path(settings_), std::ios::binary};
    if (!file) {
        return {};
    }
    Json stored = Json::parse(file, nullptr, false);
    if (!stored.is_object() || stored["format"] != format_name ||
        stored["version"] != format_version || !stored["mounts"].is_array() ||
        !std::ranges::all_of(stored["mounts"], &Json::is_string)) {
        return core::error("bad-settings", {core::text_of(std::exchange(settings_, {}))},
                           "it is damaged or from a later version, so mounts are not remembered",
                           "remove it");
    }
    mounts_ = stored["mounts"].get<std::vector<std::string>>();
    return {};
}

Result<> AssetBrowser::save() const {
    const Json stored{{"format", format_name}, {"version", format_version}, {"mounts", mounts_}};
    const std::string text = stored.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
    return settings_.empty() ? Result<>{} : output::write_file({settings_}, core::as_bytes(text));
}

std::vector<std::string> AssetBrowser::reachable() const {
    std::vector<std::string> paths;
    std::ranges::copy_if(mounts_, std::back_inserter(paths), [&](const std::string& path) {
        return platform::exists(core::path_of(path));
    });
    if (!visited_.empty()) {
        paths.push_back(visited_);
    }
    return paths;
}

Result<> AssetBrowser::mount(const fs::path& path) {
    DIORAMA_TRY(Files{}.mount(path));
    const std::string whole = whole_name_of(path);
    DIORAMA_TRY(load()); // Another window may have changed them.
    visited_ = visited_ == whole ? "" : visited_;
    std::erase(mounts_, whole);
    mounts_.push_back(whole);
    return save();
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): it may be one of the mounts themselves.
Result<> AssetBrowser::unmount(std::string path) {
    if (path == visited_) {
        visited_.clear();
        return {};
    }
    DIORAMA_TRY(load());
    std::erase(mounts_, path);
    return save();
}

void AssetBrowser::visit(const fs::path& path) {
    if (const std::string whole = whole_name_of(path); std::ranges::count(mounts_, whole) == 0) {
        visited_ = whole;
    }
}

void AssetBrowser::list(const std::vector<std::string>& others, const InputRequest& options) {
    std::vector<std::string> paths = reachable();
    for (const std::string& other : others) {
        if (const std::string whole = whole_name_of(core::path_of(other));
            std::ranges::count(paths, whole) == 0) {
            paths.push_back(whole);
        }
    }
    if (std::exchange(listed_, paths) != paths) {
        std::exchange(stop_, {}).request_stop();
        listing_ = std::async(std::launch::async, entries_in, paths, options, stop_);
    }
}

bool AssetBrowser::poll() {
    const bool ready =
        listing_.valid() && listing_.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
    if (ready) {
        entries_ = listing_.get();
    }
    return ready;
}

std::vector<const AssetBrowser::Entry*> AssetBrowser::search(std::string_view words,
                                                             bool with_textures) const {
    const std::string lower = vfs::fold(words);
    const std::vector<std::string_view> wanted = core::split(lower, " ");
    std::vector<const Entry*> found;
    for (const Entry& entry : entries_) {
        const std::string& name = entry.folded_name;
        if (std::ranges::all_of(
                wanted,
                [&](std::string_view word) { return name.find(word) != std::string::npos; }) &&
            (with_textures || api::games().conventions().kind_of(name) != vfs::FileKind::texture)) {
            found.push_back(&entry);
        }
    }
    return found;
}

} // namespace diorama::viewer
