#include "vfs/casc/storage_layer.hpp"

#include "core/try.hpp"
#include "vfs/casc/root_catalog.hpp"
#include "vfs/casc/tvfs.hpp"

#include <fmt/core.h>

namespace diorama::vfs::casc {
namespace {

Result<BuildConfig> config_of(const Layer& data, const Md5& build) {
    const std::string key = to_hex(build);
    const std::string path =
        fmt::format("config/{}/{}/{}", key.substr(0, 2), key.substr(2, 2), key);
    const std::optional<std::string> found = data.find(path);
    if (!found) {
        return damaged(data.name(), fmt::format("it lacks the build's configuration, {}", path));
    }
    const Result<core::Bytes> bytes = data.read(*found, {});
    DIORAMA_TRY(bytes);
    return read_build_config(*bytes);
}

} // namespace

Result<std::shared_ptr<const StorageLayer>> StorageLayer::create(std::shared_ptr<const Layer> data,
                                                                 const Options& options) {
    const Result<BuildConfig> read = config_of(*data, options.build.key);
    DIORAMA_TRY(read);
    const BuildConfig& config = *read;
    const Result<std::shared_ptr<const Storage>> storage = Storage::open(std::move(data));
    DIORAMA_TRY(storage);
    const auto with = [&](Result<std::unique_ptr<const Catalog>> catalog,
                          Naming naming) -> Result<std::shared_ptr<const StorageLayer>> {
        DIORAMA_TRY(catalog);
        return std::make_shared<const StorageLayer>(options, *storage, *std::move(catalog), naming);
    };
    // World of Warcraft has manifests too, but the names in those are only digits. The first
    // storages of Warcraft III do not say their product.
    const std::string& product =
        options.build.product.empty() ? config.product : options.build.product;
    if (config.vfs_root && (!config.root || !product.starts_with("wow"))) {
        return with(open_tvfs(*storage, *config.vfs_root, config.manifests), Naming::paths);
    }
    if (!config.root || !config.encoding) {
        return damaged((*storage)->name(), "its build's configuration names no list of files");
    }
    return with(open_root(*storage, *config.encoding, *config.root, options.locales, options.list),
                options.list ? Naming::ids_and_list : Naming::ids_alone);
}

StorageLayer::StorageLayer(const Options& options, std::shared_ptr<const Storage> storage,
                           std::unique_ptr<const Catalog> catalog, Naming naming)
    : ArchiveLayer{options.name}, storage_{std::move(storage)}, catalog_{std::move(catalog)},
      naming_{naming}, stated_locale_{options.build.locale} {}

std::optional<std::string> StorageLayer::find(std::string_view path) const {
    const Result<std::optional<Entry>> entry = catalog_->find(path);
    if (!entry) {
        return std::string{path};
    }
    return *entry ? std::optional{(*entry)->path} : std::nullopt;
}

Result<core::Bytes> StorageLayer::read(const std::string& path, const Limits& limits) const {
    const Result<std::optional<Entry>> found = catalog_->find(path);
    DIORAMA_TRY(found);
    const std::optional<Entry>& entry = *found;
    if (!entry) {
        return missing(path);
    }
    DIORAMA_TRY(check_size(path, entry->size, limits));
    core::Bytes bytes;
    for (const EncodedKey& key : entry->spans) {
        const Result<Blte> span =
            storage_->open_file(key, name_of(path), entry->size - bytes.size());
        DIORAMA_TRY(span);
        DIORAMA_TRY(span->append_to(bytes));
    }
    if (bytes.size() != entry->size) {
        return damaged(name_of(path),
                       fmt::format("it has {} bytes in place of {}", bytes.size(), entry->size));
    }
    return bytes;
}

std::vector<std::filesystem::path> StorageLayer::disk_files() const {
    return storage_->disk_files();
}

} // namespace diorama::vfs::casc
