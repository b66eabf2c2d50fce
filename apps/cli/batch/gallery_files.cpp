#include "cli/batch/gallery_files.hpp"

#include "cli/batch/names.hpp"
#include "core/diagnostics.hpp"
#include "core/extensions.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "output/file.hpp"
#include "platform/disk.hpp"

#include <algorithm>

namespace diorama::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view stored_extension = ".bin";

std::string folder_name_of(const PlayerFiles& player) {
    std::string list;
    for (const auto& [name, bytes] : player) {
        list += fmt::format("{}/{}/", name, fingerprint_of(bytes));
    }
    return fingerprint_of(core::as_bytes(list));
}

bool is_own_player(const fs::path& folder, const std::string& name) {
    PlayerFiles player;
    for (const auto& entry : platform::list_folder(folder).entries) {
        player[entry.name] = read_whole(folder / core::path_of(entry.name)).value_or(core::Bytes{});
    }
    return folder_name_of(player) == name;
}

bool is_own_file(const fs::path& file, const std::string& name) {
    const std::string_view stem = core::without_extension(name);
    const bool is_page = name.ends_with(".html");
    const auto bytes = is_page || is_fingerprint(stem) ? read_whole(file) : std::nullopt;
    return bytes && (is_page ? is_signed(core::as_text(*bytes)) : fingerprint_of(*bytes) == stem);
}

} // namespace

std::string stored_name(core::ByteView bytes) {
    return fingerprint_of(bytes).append(stored_extension);
}

bool is_stored_name(std::string_view name) {
    return name.ends_with(stored_extension) && is_fingerprint(core::without_extension(name));
}

Result<> write_unflushed(const fs::path& file, core::ByteView bytes) {
    const auto pending = output::PendingFile::create({file});
    DIORAMA_TRY(pending);
    (*pending)->skip_flush();
    return (*pending)->commit(bytes);
}

std::optional<core::Bytes> read_whole(const fs::path& file) {
    platform::File open;
    if (platform::own_type_of(file) != fs::file_type::regular || open.open_to_read(file)) {
        return std::nullopt;
    }
    core::Bytes bytes(open.size());
    return open.read(0, bytes) ? std::nullopt : std::optional{std::move(bytes)};
}

std::string signature(const Hash& page) {
    return fmt::format("<!-- diorama batch {} -->\n", page.text());
}

bool is_signed(std::string_view page) {
    const std::size_t body = page.size() - std::min(page.size(), signature({}).size());
    return page.ends_with(signature(Hash{}.append(page.substr(0, body))));
}

GalleryFiles::GalleryFiles(const fs::path& output_folder, const Observer& observer)
    : folder_{output_folder / core::path_of(gallery_files_name)}, observer_{observer} {}

Result<> GalleryFiles::put(const std::string& name, core::ByteView bytes) const {
    const fs::path place = folder_ / core::path_of(name);
    if (platform::own_type_of(place) == fs::file_type::not_found) {
        return write_unflushed(place, bytes);
    }
    const std::optional<core::Bytes> present = read_whole(place);
    if (present && std::ranges::equal(*present, bytes)) {
        return {};
    }
    if (present && (present->empty() || is_signed(core::as_text(*present)))) {
        return write_unflushed(place, bytes);
    }
    observer_.warn(
        core::warning("output-taken", {core::text_of(place)},
                      "batch did not write this, or it was edited since, so it is not replaced",
                      "delete it to have it written anew"));
    return {};
}

Result<std::string> GalleryFiles::add_shared(std::string_view text, std::string_view extension) {
    std::string name = fingerprint_of(core::as_bytes(text)).append(extension);
    DIORAMA_TRY(put(name, core::as_bytes(text)));
    keep(name);
    return name;
}

Result<std::string> GalleryFiles::add_player(const PlayerFiles& player) {
    std::string folder = folder_name_of(player);
    for (const auto& [name, bytes] : player) {
        DIORAMA_TRY(put(fmt::format("{}/{}", folder, name), bytes));
    }
    keep(folder);
    return folder;
}

Result<> GalleryFiles::add_page(const std::string& name, std::string page) {
    keep(name);
    page += signature(Hash{}.append(page));
    return put(name, core::as_bytes(page));
}

void GalleryFiles::sweep(const std::set<std::string>& inputs) const {
    output::remove_leftovers(folder_, std::nullopt);
    for (const auto& [name, type] : platform::list_folder(folder_).entries) {
        if (wanted_.contains(name) ||
            inputs.contains(fmt::format("{}/{}", gallery_files_name, name))) {
            continue;
        }
        const fs::path path = folder_ / core::path_of(name);
        if (type == fs::file_type::directory && is_fingerprint(name) && is_own_player(path, name)) {
            platform::remove_tree(path);
        } else if (is_own_file(path, name)) {
            platform::remove_file(path);
        }
    }
}

} // namespace diorama::batch
