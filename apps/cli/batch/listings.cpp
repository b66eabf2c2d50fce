#include "cli/batch/listings.hpp"

#include "cli/batch/entry.hpp"
#include "cli/batch/gallery.hpp"
#include "cli/batch/names.hpp"
#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"

#include <fstream>

namespace diorama::batch {
namespace {

namespace fs = std::filesystem;

/// The last line of a page, which holds the digest of all before it.
std::string signature(const Hash& page) {
    return fmt::format("<!-- diorama batch {} -->\n", page.text());
}

bool is_own_gallery(std::istream& file) {
    const std::string page{std::istreambuf_iterator{file}, {}};
    const std::size_t body = page.size() - std::min(page.size(), signature({}).size());
    const bool is_of_version_1 = page.starts_with(gallery_start()) && page.ends_with(gallery_end());
    return is_of_version_1 ||
           page.ends_with(signature(Hash{}.append(std::string_view{page}.substr(0, body))));
}

bool is_own_manifest(std::istream& file) {
    for (std::string line; std::getline(file, line);) {
        const Json entry = Json::parse(line, nullptr, false);
        if (!is_entry(entry) || manifest_part(entry).size() != entry.size()) {
            return false;
        }
    }
    return true;
}

Result<> check_place(const fs::path& path, bool (*is_own)(std::istream&)) {
    if (!platform::exists(path)) {
        return {};
    }
    if (platform::is_file(path)) {
        if (std::ifstream file{platform::system_path(path), std::ios::binary};
            file && is_own(file)) {
            return {};
        }
    }
    return core::caller_error(
        "output-taken", core::text_of(path),
        "batch did not write this, or it was edited since, so it is not replaced",
        "move it away, or choose another -o");
}

} // namespace

Result<> Listings::check_places(const fs::path& folder) {
    const Result<> gallery = check_place(folder / core::path_of(gallery_name), is_own_gallery);
    return gallery ? check_place(folder / core::path_of(manifest_name), is_own_manifest) : gallery;
}

Result<Listings> Listings::create(const fs::path& folder) {
    DIORAMA_TRY(check_places(folder));
    output::remove_leftovers(folder, std::nullopt);
    auto manifest = output::PendingFile::create({folder / core::path_of(manifest_name)});
    DIORAMA_TRY(manifest);
    auto page = output::PendingFile::create({folder / core::path_of(gallery_name)});
    DIORAMA_TRY(page);
    Listings listings;
    listings.manifest_ = *std::move(manifest);
    listings.page_ = *std::move(page);
    listings.add_to_page(gallery_start());
    return listings;
}

void Listings::add_to_page(std::string_view text) {
    page_hash_.append(text);
    page_->append(core::as_bytes(text));
}

void Listings::add(const Json& entry) {
    manifest_->append(core::as_bytes(core::to_line(entry) + '\n'));
    add_to_page(gallery_card(entry));
}

Result<> Listings::commit() {
    add_to_page(gallery_end());
    page_->append(core::as_bytes(signature(page_hash_)));
    Result<> written = page_->seal();
    written = written ? manifest_->commit() : written;
    return written ? page_->commit() : written;
}

} // namespace diorama::batch
