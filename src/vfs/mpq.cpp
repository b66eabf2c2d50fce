// MPQ archives, and so Warcraft III maps and campaigns, as layers.
#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/archive_layer.hpp"
#include "vfs/mpq_tables.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace diorama::vfs {
namespace {

constexpr const char* list_name = "(listfile)";
constexpr std::size_t longest_name = 1023;

/// A member whose name is lost goes by "File", eight digits of its block, and any extension.
std::optional<std::size_t> block_named_by(std::string_view name) {
    const bool fits =
        name.size() > 12 && core::equal_ignoring_case(name.substr(0, 4), "File") && name[12] == '.';
    return fits ? core::parse_number<std::size_t>(name.substr(4, 8)) : std::nullopt;
}

const char* guess_extension(core::ByteView start) {
    static constexpr auto known = std::to_array<std::pair<std::string_view, const char*>>({
        {"MDLX", "mdx"},
        {"BLP", "blp"},
        {"DDS ", "dds"},
        {"RIFF", "wav"},
        {"ID3", "mp3"},
        {"ID;P", "slk"},
        {"HM3W", "w3x"},
        {"MPQ\x1A", "mpq"},
    });
    for (const auto& [signature, extension] : known) {
        if (core::as_text(start).starts_with(signature)) {
            return extension;
        }
    }
    return "xxx";
}

class MpqLayer final : public ArchiveLayer {
public:
    MpqLayer(const SourceFile& file, MpqTables tables)
        : ArchiveLayer{file}, file_{file}, tables_{std::move(tables)} {}

    /// A list that is missing or damaged, as in a protected map, leaves the members unnamed. It
    /// fails only when the archive's source does.
    Result<> read_names(const Limits& limits) {
        for (const char* internal : {list_name, "(attributes)", "(signature)"}) {
            listed_.try_emplace(internal, internal);
        }
        const std::optional<MpqMember> member = tables_.find(list_name);
        if (!member || !check_size(list_name, member->size, limits)) {
            return {};
        }
        const Result<core::Bytes> list = unpack(file_, *member, name_of(list_name));
        if (!list) {
            return list.error().code == "archive-damaged" ? Result<>{} : list.error();
        }
        for (const std::string_view stored : core::split(core::as_text(*list), "\r\n;")) {
            if (const std::string path = clean(stored).text;
                !path.empty() && stored.size() <= longest_name) {
                listed_.try_emplace(fold(path), stored);
            }
        }
        return {};
    }

    std::optional<std::string> find(std::string_view path) const override {
        if (!look_up(path)) {
            return std::nullopt;
        }
        if (const auto listed = listed_.find(fold(path)); listed != listed_.end()) {
            return clean(listed->second).text;
        }
        // Only a hash of the name is stored, so one spelling has to stand for all.
        std::string spelling = core::lower_case(path);
        return block_named_by(spelling) ? 'F' + spelling.substr(1) : spelling;
    }

    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override {
        const std::optional<MpqMember> member = look_up(path);
        if (!member) {
            return missing(path);
        }
        DIORAMA_TRY(check_size(path, member->size, limits));
        return unpack(file_, *member, name_of(path));
    }

    ArchiveContents contents() const override {
        ArchiveContents contents{"mpq"};
        std::set<std::size_t> named_blocks;
        for (const auto& [key, stored] : listed_) {
            if (const std::optional<MpqMember> member = tables_.find(stored)) {
                named_blocks.insert(member->block);
                contents.members.push_back({clean(stored).text, member->size});
            }
        }
        for (std::size_t block = 0; block < tables_.block_count(); ++block) {
            if (const auto member = tables_.at(block); member && !named_blocks.contains(block)) {
                contents.members.push_back({made_up_name(*member), member->size, false});
            }
        }
        return contents;
    }

private:
    std::string made_up_name(const MpqMember& member) const {
        constexpr std::size_t largest_guessed = std::size_t{64} << 20;
        const std::string stem = fmt::format("File{:08}.", member.block);
        const Result<core::Bytes> start =
            member.size <= largest_guessed ? unpack(file_, member, stem, 1) : core::Bytes{};
        return stem + guess_extension(start ? *start : core::ByteView{});
    }

    /// Tries each spelling that the name may be stored in: its hash tells slashes and code pages
    /// apart.
    std::optional<MpqMember> look_up(std::string_view path) const {
        if (const auto listed = listed_.find(fold(path)); listed != listed_.end()) {
            if (auto member = tables_.find(listed->second)) {
                return member;
            }
        }
        std::string backslashed{path};
        std::ranges::replace(backslashed, '/', '\\');
        for (const std::string& name :
             {backslashed, core::to_utf8(backslashed), std::string{path}}) {
            if (auto member = tables_.find(name)) {
                return member;
            }
        }
        const std::optional<std::size_t> block = block_named_by(path);
        return block ? tables_.at(*block) : std::nullopt;
    }

    SourceFile file_;
    MpqTables tables_;
    std::map<std::string, std::string> listed_; ///< Stored names, by folded path.
};

} // namespace

Result<Archive> open_mpq(const SourceFile& file, const Limits& limits) {
    Result<MpqTables> tables = MpqTables::read(file);
    DIORAMA_TRY(tables);
    auto layer = std::make_shared<MpqLayer>(file, *std::move(tables));
    DIORAMA_TRY(layer->read_names(limits));
    return layer;
}

} // namespace diorama::vfs
