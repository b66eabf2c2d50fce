#include "games/ecstatica/play/gather.hpp"

#include "core/text.hpp"
#include "core/try.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::ecstatica {
namespace {

using Kind = asset::Loader::Kind;

constexpr std::size_t sequel_offsets_size = 56'240;
constexpr int first_sequel_only_version = 49;

class Gatherer {
public:
    Gatherer(Catalogue& catalogue, asset::Loader& loader, std::vector<std::string>& used)
        : catalogue_{catalogue}, loader_{loader}, used_{used} {}

    std::optional<vfs::File> read(std::string_view path) {
        std::optional<vfs::File> file = read_optional(path, loader_);
        if (file) {
            used_.emplace_back(path);
        }
        return file;
    }

    /// A blob has no length. They follow one another from the start, and from each place that an
    /// index points at; an index points at other things too, and is read whole whatever its layout.
    void add_archive(std::string_view path, const std::vector<core::ByteView>& indices) {
        const std::optional<vfs::File> archive = read(path);
        std::set<std::size_t> starts{0};
        for (const core::ByteView index : indices) {
            for (std::size_t i = 0; i + 4 <= index.size(); i += 4) {
                starts.insert((index[i] & 0x7FU) << 24 | index[i + 1] << 16 | index[i + 2] << 8 |
                              index[i + 3]);
            }
        }
        std::size_t read_to = 0;
        for (auto start = starts.begin(); archive && start != starts.end(); ++start) {
            const core::ByteView rest =
                core::ByteView{archive->bytes}.subspan(std::min(*start, archive->bytes.size()));
            if (*start >= read_to && is_fant(rest)) {
                core::ByteReader reader{rest, *start};
                if (add(read_blob(reader, archive->name), archive->name)) {
                    read_to = reader.offset();
                    starts.insert(read_to);
                }
            }
        }
    }

    /// The first release has a file for each asset: actions by number, the rest by name.
    void add_loose_files() {
        constexpr auto folders =
            std::to_array<std::pair<Table, std::string_view>>({{Table::actor, "ACTORS"},
                                                               {Table::action, "ACTIONS"},
                                                               {Table::scene, "SCENES"},
                                                               {Table::repertoire, "REP"},
                                                               {Table::sound, "SOUNDS"}});
        for (const auto& [table, folder] : folders) {
            const std::vector<std::string> names =
                catalogue_.names(table); // Adding may append to them.
            for (std::size_t id = 0; id < names.size(); ++id) {
                const std::string stem = table == Table::action
                                             ? fmt::format("{:06}", id)
                                             : std::string{core::trim(names[id].substr(0, 8))};
                if (const std::optional<vfs::File> file =
                        read_optional(fmt::format("{}/{}.FAN", folder, stem), loader_)) {
                    add(read_fant(file->bytes, file->name), file->name);
                }
            }
        }
    }

private:
    /// Answers whether it could be read to its end.
    bool add(const Result<Fant>& fant, const std::string& name) {
        if (const Result<> valid =
                fant.and_then([&](const Fant& read) { return validate(read, name); })) {
            catalogue_.add(*fant);
        } else {
            loader_.warn_unreadable(Kind::companion, valid.error());
        }
        return static_cast<bool>(fant);
    }

    Catalogue& catalogue_;
    asset::Loader& loader_;
    std::vector<std::string>& used_;
};

/// The version does not tell the games apart.
bool is_sequel(const Fant& code, std::size_t offsets_size) {
    const std::vector<std::string>& parts = code.table(Table::part);
    return offsets_size == sequel_offsets_size ||
           (!parts.empty() && core::trim(parts[0]) == "Body");
}

} // namespace

std::optional<vfs::File> read_optional(std::string_view path, asset::Loader& loader) {
    return loader.find(Kind::companion, path, nullptr) ? loader.read(Kind::companion, path, nullptr)
                                                       : std::nullopt;
}

Result<Fant> read_file(const vfs::File& file) {
    Result<Fant> fant = is_fant(file.bytes) ? read_fant(file.bytes, file.name)
                                            : read_fant_text(file.bytes, file.name);
    DIORAMA_TRY(fant ? validate(*fant, file.name) : Result<>{});
    return fant;
}

Catalogue gather_catalogue(const Fant& own, const vfs::File& file, asset::Loader& loader,
                           std::vector<std::string>& used) {
    Catalogue catalogue;
    Gatherer gatherer{catalogue, loader, used};
    const std::optional<vfs::File> code_file = gatherer.read(code_file_path);
    const Result<Fant> code = code_file ? read_file(*code_file) : Diagnostic{};
    if (!code) {
        if (code_file) {
            loader.warn_unreadable(Kind::companion, code.error());
        }
        catalogue.is_sequel = own.version >= first_sequel_only_version;
        catalogue.add(own);
        // An archive that is opened by itself is a run of files.
        if (is_fant(own.rest) && own.has_map == 0) {
            gatherer.add_archive(file.location.path, {});
        }
        return catalogue;
    }

    const auto bytes_of = [&](std::string_view name) {
        std::optional<vfs::File> found = gatherer.read(name);
        found = found ? std::move(found) : gatherer.read(fmt::format("FILES/{}", name));
        return found ? std::move(found->bytes) : core::Bytes{};
    };
    const core::Bytes offsets = bytes_of("OFFSETS");
    const core::Bytes second_offsets = bytes_of("OFF2");
    catalogue.is_sequel = is_sequel(*code, offsets.size());
    catalogue.add_names(*code);
    catalogue.add(own);
    catalogue.add(*code);
    gatherer.add_archive("FILES/ECSTATIC", {offsets});
    gatherer.add_archive("FILES/ECST2", {second_offsets, offsets});
    if (offsets.empty()) {
        gatherer.add_loose_files();
    }
    return catalogue;
}

} // namespace diorama::ecstatica
