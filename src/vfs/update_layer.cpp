#include "vfs/update_layer.hpp"

#include "core/try.hpp"
#include "vfs/locales.hpp"
#include "vfs/patch.hpp"
#include "vfs/path.hpp"

#include <algorithm>
#include <set>

namespace diorama::vfs {
namespace {

Result<Patch> patch_in(const ArchiveLayer& archive, const std::string& path, const Limits& limits) {
    return archive.read_patch(path, limits).and_then([&](core::Bytes bytes) {
        return Patch::read(std::move(bytes), archive.name_of(path));
    });
}

class UpdateLayer final : public ArchiveLayer {
public:
    UpdateLayer(Archive update, std::vector<Archive> below, std::string_view locale)
        : ArchiveLayer{update->name()}, update_{std::move(update)}, below_{std::move(below)},
          folders_{fold(locale) + '/', "base/", ""} {}

    std::optional<std::string> find(std::string_view path) const override {
        const std::optional<Stored> stored = stored_as(path);
        return stored ? std::optional{stored->path.substr(stored->folder_size)} : std::nullopt;
    }

    bool removes(std::string_view path) const override {
        return std::ranges::any_of(folders_, [&](const std::string& folder) {
            return update_->removes(folder + std::string{path});
        });
    }

    bool is_patch(const std::string& path) const override {
        const std::optional<Stored> stored = stored_as(path);
        return stored && update_->is_patch(stored->path);
    }

    Result<core::Bytes> read_patch(const std::string& path, const Limits& limits) const override {
        const std::optional<Stored> stored = stored_as(path);
        return stored ? update_->read_patch(stored->path, limits) : missing(path);
    }

    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override {
        if (is_patch(path)) {
            return patched(path, limits);
        }
        const std::optional<Stored> stored = stored_as(path);
        return stored ? update_->read(stored->path, limits) : missing(path);
    }

    ArchiveContents contents() const override {
        ArchiveContents contents = update_->contents();
        std::set<std::string> seen;
        for (Member& member : contents.members) {
            const std::string top = fold(member.path.substr(0, member.path.find('/') + 1));
            if (std::ranges::count(folders_, top) > 0) {
                member.path.erase(0, top.size());
            } else if (known_locale(top.substr(0, top.size() - 1))) {
                member.path.clear();
            }
        }
        std::erase_if(contents.members, [&](const Member& member) {
            return member.path.empty() || !seen.insert(fold(member.path)).second;
        });
        return contents;
    }

    std::vector<std::filesystem::path> disk_files() const override { return update_->disk_files(); }

private:
    struct Stored {
        std::string path;
        std::size_t folder_size = 0;
    };

    std::optional<Stored> stored_as(std::string_view path) const {
        for (const std::string& folder : folders_) {
            if (auto spelling = update_->find(folder + std::string{path})) {
                return Stored{*std::move(spelling), folder.size()};
            }
        }
        return std::nullopt;
    }

    /// A patch may apply to the version before it or to any earlier one, and says which by an MD5.
    Result<core::Bytes> patched(const std::string& path, const Limits& limits) const {
        Result<Patch> last = patch_in(*this, path, limits);
        DIORAMA_TRY(last);
        std::vector<Patch> chain{*std::move(last)};
        for (auto lower = below_.rbegin(); chain.back().needs_earlier(); ++lower) {
            if (lower == below_.rend()) {
                return core::error("patch-without-base", {name_of(path)},
                                   "it is a patch to a version of the file that no archive has",
                                   "put back the game's missing or changed archives");
            }
            const std::optional<std::string> found = (*lower)->find(path);
            if (found && (*lower)->is_patch(*found)) {
                Result<Patch> patch = patch_in(**lower, *found, limits);
                DIORAMA_TRY(patch);
                if (patch->after() == chain.back().before()) {
                    chain.push_back(*std::move(patch));
                }
            } else if (found) {
                Result<core::Bytes> whole = (*lower)->read(*found, limits);
                if (!whole || md5_of(*whole) == chain.back().before()) {
                    return applied(chain, std::move(whole), limits);
                }
            }
        }
        return applied(chain, core::Bytes{}, limits);
    }

    /// `chain` starts with the latest.
    static Result<core::Bytes> applied(const std::vector<Patch>& chain, Result<core::Bytes> bytes,
                                       const Limits& limits) {
        for (auto patch = chain.rbegin(); bytes && patch != chain.rend(); ++patch) {
            bytes = patch->apply(*bytes, limits);
        }
        return bytes;
    }

    Archive update_;
    std::vector<Archive> below_;
    std::array<std::string, 3> folders_; ///< That stand for its root, the best first.
};

} // namespace

Archive update_layer(Archive update, std::vector<Archive> below, std::string_view locale) {
    return std::make_shared<UpdateLayer>(std::move(update), std::move(below), locale);
}

} // namespace diorama::vfs
