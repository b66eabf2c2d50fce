#include "vfs/casc/storage.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

namespace diorama::vfs::casc {
namespace {

/// An index is named by ten hex digits: two for its bucket, and eight for its generation.
std::optional<std::uint64_t> index_number(std::string_view name) {
    constexpr std::ptrdiff_t digits = 10;
    std::uint64_t number = 0;
    const char* end = std::from_chars(name.data(), name.data() + name.size(), number, 16).ptr;
    const bool fits = end - name.data() == digits && name.substr(digits) == ".idx";
    return fits ? std::optional{number} : std::nullopt;
}

} // namespace

Result<std::shared_ptr<const Storage>> Storage::open(std::shared_ptr<const Layer> folder) {
    constexpr std::string_view data_prefix = "data.";
    auto storage = std::make_shared<Storage>(std::move(folder));
    const Layer& files = *storage->folder_;
    std::array<std::pair<std::uint64_t, std::string>, bucket_count> newest;
    for (const std::string& path : files.files_in("data/")) {
        const std::string name = core::lower_case(file_name_of(path));
        if (const auto index = index_number(name); index && *index >> 32 < bucket_count) {
            newest[*index >> 32] = std::max(newest[*index >> 32], std::pair{*index, path});
        } else if (name.starts_with(data_prefix)) {
            if (const auto data =
                    core::parse_number<std::uint32_t>(name.substr(data_prefix.size()))) {
                storage->data_paths_[*data] = path;
                storage->note_file(path);
            }
        }
    }
    for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
        const std::string& path = newest[bucket].second;
        if (path.empty()) {
            return files.find("data/data.i00")
                       ? unsupported(files.name(),
                                     "its indexes are of version 5, which is not read")
                       : damaged(files.name(),
                                 fmt::format("it has no index data/{:02x}*.idx", bucket));
        }
        Result<std::unique_ptr<const Index>> index = files.open(path, {}).and_then(Index::open);
        DIORAMA_TRY(index);
        storage->indexes_[bucket] = *std::move(index);
        storage->note_file(path);
    }
    return std::shared_ptr<const Storage>{std::move(storage)};
}

void Storage::note_file(const std::string& path) {
    if (std::optional<std::filesystem::path> file = folder_->on_disk(path)) {
        disk_files_.push_back(*std::move(file));
    }
}

Result<std::optional<Extent>> Storage::find(const EncodedKey& key) const {
    return indexes_[bucket_of(key)]->find(key);
}

Result<SourceFile> Storage::data_file(std::uint32_t number) const {
    const std::scoped_lock lock{mutex_};
    if (const auto open = data_files_.find(number); open != data_files_.end()) {
        return open->second;
    }
    const auto path = data_paths_.find(number);
    if (path == data_paths_.end()) {
        return damaged(folder_->name(), fmt::format("it has no data/data.{:03}", number));
    }
    Result<SourceFile> file = folder_->open(path->second, {});
    if (file) {
        data_files_.emplace(number, *file);
    }
    return file;
}

Result<Blte> Storage::open_file(const EncodedKey& key, std::string name,
                                std::uint64_t largest) const {
    const Result<std::optional<Extent>> found = find(key);
    DIORAMA_TRY(found);
    const std::optional<Extent>& extent = *found;
    if (!extent) {
        return damaged(name, fmt::format("no index has its key, {}", to_hex(key)));
    }
    Result<SourceFile> data = data_file(extent->data_file);
    if (!data) {
        Diagnostic error = data.error();
        error.message =
            fmt::format("its data file cannot be opened ({}: {})", error.file, error.message);
        error.file = std::move(name);
        return error;
    }
    return Blte::open(*std::move(data), extent->offset, extent->size, std::move(name), largest);
}

Result<Table> Storage::open_table(const EncodedKey& key, std::string_view what) const {
    Result<Blte> blte =
        open_file(key, fmt::format("{}:({})", folder_->name(), what), largest_table);
    DIORAMA_TRY(blte);
    return (*std::move(blte)).as_table();
}

} // namespace diorama::vfs::casc
