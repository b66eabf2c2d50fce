// One product of a CASC storage as a layer. It only reads, and has no cipher.
#pragma once

#include "vfs/archive_layer.hpp"
#include "vfs/casc/build_info.hpp"
#include "vfs/casc/catalog.hpp"
#include "vfs/list_file.hpp"

namespace diorama::vfs::casc {

class Storage;

/// Where a catalog is damaged, each path that it might have is found, and reading it gives the
/// cause. So damage is never taken for a file that is missing.
class StorageLayer final : public ArchiveLayer {
public:
    struct Options {
        std::string name;
        Build build;
        std::vector<std::string> locales;         ///< The best first.
        std::shared_ptr<const LazyListFile> list; ///< It may be null.
    };

    /// How its files are known.
    enum class Naming { paths, ids_and_list, ids_alone };

    /// `data` is the installation's Data folder. It reads no table whole.
    static Result<std::shared_ptr<const StorageLayer>> create(std::shared_ptr<const Layer> data,
                                                              const Options& options);

    StorageLayer(const Options& options, std::shared_ptr<const Storage> storage,
                 std::unique_ptr<const Catalog> catalog, Naming naming);

    Naming naming() const { return naming_; }
    /// The language that its launcher was asked to install. It may be empty.
    const std::string& stated_locale() const { return stated_locale_; }

    std::optional<std::string> find(std::string_view path) const override;
    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override;
    /// To list one folder would be to list them all.
    std::vector<std::string> files_in(std::string_view /*folder*/) const override { return {}; }
    std::vector<std::filesystem::path> disk_files() const override;

    /// A file without a name is listed as "id:123".
    Listing list() const { return catalog_->list(); }
    ArchiveContents contents() const override { return {"casc", list().members}; }

private:
    std::shared_ptr<const Storage> storage_;
    std::unique_ptr<const Catalog> catalog_;
    Naming naming_;
    std::string stated_locale_;
};

} // namespace diorama::vfs::casc
