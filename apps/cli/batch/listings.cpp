#include "cli/batch/listings.hpp"

#include "cli/batch/manifest.hpp"
#include "cli/batch/names.hpp"
#include "cli/batch/report.hpp"
#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"

#include <fstream>

namespace diorama::batch {
namespace {

namespace fs = std::filesystem;

/// The first release signed nothing, but all its galleries begin and end alike.
bool is_of_version_1(std::string_view page) {
    constexpr std::size_t start = 1232;
    constexpr std::size_t end = 545;
    return page.size() >= start + end &&
           Hash{}.append(page.substr(0, start)).text() == "7250601d55e51b42" &&
           Hash{}.append(page.substr(page.size() - end)).text() == "747ec5724058a5f8";
}

bool is_own_gallery(const fs::path& path) {
    const std::optional<core::Bytes> page = read_whole(platform::real_path(path));
    return page && (is_signed(core::as_text(*page)) || is_of_version_1(core::as_text(*page)));
}

bool is_own_manifest(const fs::path& path) {
    if (!platform::is_file(path)) {
        return false;
    }
    std::ifstream file{platform::system_path(path), std::ios::binary};
    for (std::string line; std::getline(file, line);) {
        if (!is_manifest_line(Json::parse(line, nullptr, false))) {
            return false;
        }
    }
    return file.eof();
}

bool is_real_folder(const fs::path& path) {
    return platform::own_type_of(path) == fs::file_type::directory;
}

Result<> check_place(const fs::path& path, bool (*is_own)(const fs::path&)) {
    if (!platform::exists(path) || is_own(path)) {
        return {};
    }
    return core::caller_error(
        "output-taken", core::text_of(path),
        "batch did not write this, or it was edited since, so it is not replaced",
        "move it away, or choose another -o");
}

} // namespace

Result<> Listings::check_places(const fs::path& folder) {
    DIORAMA_TRY(check_place(folder / core::path_of(gallery_name), is_own_gallery));
    DIORAMA_TRY(check_place(folder / core::path_of(gallery_files_name), is_real_folder));
    return check_place(folder / core::path_of(manifest_name), is_own_manifest);
}

std::string Listings::stamp_of(const fs::path& folder) {
    return fmt::format(
        "{}/{}/{}", platform::change_stamp(folder / core::path_of(gallery_name)),
        platform::change_stamp(folder / core::path_of(manifest_name)),
        static_cast<int>(platform::own_type_of(folder / core::path_of(gallery_files_name))));
}

Listings::Listings(fs::path folder, const GalleryOptions& options, const Observer& observer)
    : folder_{std::move(folder)}, options_{options}, files_{folder_, observer} {}

Result<> Listings::open() {
    output::remove_leftovers(folder_, std::nullopt);
    auto manifest = output::PendingFile::create({folder_ / core::path_of(manifest_name)});
    DIORAMA_TRY(manifest);
    manifest_ = *std::move(manifest);
    auto index = output::PendingFile::create({folder_ / core::path_of(gallery_name)});
    DIORAMA_TRY(index);
    index_ = *std::move(index);
    Result<Gallery> gallery = Gallery::create(options_, files_);
    DIORAMA_TRY(gallery);
    add_to_index(gallery_.emplace(*std::move(gallery)).index_start());
    return {};
}

void Listings::add_to_index(std::string_view text) {
    index_hash_.append(text);
    index_->append(core::as_bytes(text));
}

void Listings::expect_texture(const Json& entry) {
    if (entry.contains("report")) {
        textures_.try_emplace(entry["report"]["file"], Texture{texture_item(entry)});
    }
}

Result<> Listings::add(const Job& job, const Json& entry) {
    static const Json no_report = Json::object();
    const Json& report = entry.contains("report") ? entry["report"] : no_report;
    Json textures = Json::array();
    for (const std::string used : report.value("uses", Json::array())) {
        if (const auto texture = textures_.find(used); texture != textures_.end()) {
            textures.push_back(texture->second.item);
            texture->second.users.push_back(job.name);
        }
    }
    std::span<const std::string> users;
    if (const auto own = textures_.find(report.value("file", ""));
        own != textures_.end() && own->second.item["name"] == job.name) {
        users = own->second.users;
    }

    const Json line = manifest_line(job, entry, std::move(textures));
    if (users.empty()) {
        manifest_->append(core::as_bytes(core::to_line(line) + '\n'));
    }
    for (const StoredFile& file : stored_files_of(entry)) {
        files_.keep(file.name);
    }
    Gallery::Shown shown = gallery_->show(line, report, users);
    add_to_index(shown.card);
    return files_.add_page(page_name(job.name), std::move(shown.page));
}

Result<> Listings::commit(const std::set<std::string>& inputs) {
    add_to_index(gallery_->index_end());
    index_->append(core::as_bytes(signature(index_hash_)));
    DIORAMA_TRY(index_->seal());
    DIORAMA_TRY(manifest_->commit());
    DIORAMA_TRY(index_->commit());
    files_.sweep(inputs);
    return {};
}

} // namespace diorama::batch
