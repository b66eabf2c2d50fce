#include "vfs/casc/root_catalog.hpp"

#include "core/try.hpp"
#include "vfs/casc/encoding.hpp"
#include "vfs/casc/root.hpp"
#include "vfs/path.hpp"

#include <set>

namespace diorama::vfs::casc {
namespace {

using Found = Result<std::optional<Entry>>;

/// The first form of the first of these files that is installed. It has no path.
Found first_installed(std::span<const ContentKey> files, const EncodingTable& encoding,
                      const Storage& storage) {
    for (const ContentKey& file : files) {
        const Result<EncodingTable::Record> record = encoding.find(file);
        DIORAMA_TRY(record);
        for (const EncodedKey& key : record->keys) {
            const Result<std::optional<Extent>> extent = storage.find(key);
            DIORAMA_TRY(extent);
            if (*extent) {
                return std::optional<Entry>{{.size = record->size, .spans = {key}}};
            }
        }
    }
    return std::optional<Entry>{};
}

class RootCatalog final : public Catalog {
public:
    RootCatalog(std::shared_ptr<const Storage> storage, EncodingTable encoding,
                std::unique_ptr<const Root> root, std::shared_ptr<const LazyListFile> list)
        : storage_{std::move(storage)}, encoding_{std::move(encoding)}, root_{std::move(root)},
          list_{std::move(list)} {}

    Found find(std::string_view path) const override {
        if (const std::optional<std::uint32_t> id = id_in(path)) {
            return by_id(*id);
        }
        const Result<std::optional<std::uint32_t>> id = id_named(path);
        DIORAMA_TRY(id);
        return *id ? by_id(**id, fold(path)) : std::optional<Entry>{};
    }

    Listing list() const override {
        const Result<std::vector<std::uint32_t>> ids = root_->ids();
        if (!ids) {
            return {.faults = {ids.error()}};
        }
        Listing listing;
        std::set<std::string> causes;
        for (const std::uint32_t id : *ids) {
            const Found found = by_id(id);
            if (!found && causes.insert(found.error().message).second) {
                listing.faults.push_back(found.error());
            } else if (found && *found) {
                const Entry& entry = **found;
                listing.members.push_back({entry.path, entry.size, !id_in(entry.path)});
            }
        }
        return listing;
    }

private:
    Result<std::optional<std::uint32_t>> id_named(std::string_view path) const {
        Result<std::optional<std::uint32_t>> hashed = root_->id_of(name_hash(path));
        return hashed && !*hashed && list_ ? list_->get().id_of(path) : hashed;
    }

    /// Its name in the list, unless that name leads to another file.
    std::string listed_name(std::uint32_t id) const {
        std::string name = list_ ? clean(list_->get().path_of(id)).text : "";
        if (name.empty() || id_in(name)) {
            return {};
        }
        const Result<std::optional<std::uint32_t>> named = id_named(name);
        return named && *named == id ? name : "";
    }

    Found by_id(std::uint32_t id, std::string name = {}) const {
        Found found = root_->keys_of(id).and_then([this](const std::vector<ContentKey>& keys) {
            return first_installed(keys, encoding_, *storage_);
        });
        if (found && *found) {
            name = name.empty() ? listed_name(id) : name;
            (*found)->path = name.empty() ? path_for_id(id) : name;
        }
        return found;
    }

    std::shared_ptr<const Storage> storage_;
    EncodingTable encoding_;
    std::unique_ptr<const Root> root_;
    std::shared_ptr<const LazyListFile> list_;
};

} // namespace

Result<std::unique_ptr<const Catalog>> open_root(std::shared_ptr<const Storage> storage,
                                                 const EncodedKey& encoding, const ContentKey& root,
                                                 std::span<const std::string> locales,
                                                 std::shared_ptr<const LazyListFile> list) {
    Result<EncodingTable> table =
        storage->open_table(encoding, "encoding table").and_then(EncodingTable::open);
    DIORAMA_TRY(table);
    const Found found = first_installed({&root, 1}, *table, *storage);
    DIORAMA_TRY(found);
    if (!*found) {
        return damaged(storage->name(), "its root, which lists its files, is not installed");
    }
    Result<Table> bytes = storage->open_table((*found)->spans.front(), "root");
    DIORAMA_TRY(bytes);
    const Result<std::vector<Root::Block>> blocks = Root::read_blocks(**bytes);
    DIORAMA_TRY(blocks);
    return std::unique_ptr<const Catalog>{std::make_unique<RootCatalog>(
        std::move(storage), *std::move(table),
        std::make_unique<Root>(*std::move(bytes), *blocks, locales), std::move(list))};
}

} // namespace diorama::vfs::casc
