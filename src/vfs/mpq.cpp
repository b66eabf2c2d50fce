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
    MpqLayer(const SourceFile& file, MpqTables tables, core::CodePage code_page)
        : ArchiveLayer{file}, file_{file}, tables_{std::move(tables)},
          code_page_{std::move(code_page)} {}

    /// A list that is missing or damaged, as in a protected map, leaves the members unnamed. It
    /// fails only when the archive's source does.
    Result<> read_names(const Limits& limits) {
        for (const char* internal : {list_name, "(attributes)", "(signature)"}) {
            add_name(internal);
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
            add_name(stored);
        }
        return {};
    }

    /// Of those that it has, and that its list left out.
    void add_names(std::string_view names) {
        std::ranges::for_each(core::split(names, " "),
                              [this](std::string_view name) { add_name(name); });
    }

    std::optional<std::string> find(std::string_view path) const override {
        std::optional<Named> found = look_up(path);
        return found && !found->member.is_delete_marker() ? std::optional{std::move(found->path)}
                                                          : std::nullopt;
    }

    std::optional<std::string> find_literal(std::string_view name) const override {
        const std::optional<MpqMember> member = tables_.find(name);
        if (!member || member->is_delete_marker()) {
            return std::nullopt;
        }
        std::optional<Named> plain = look_up(clean(code_page_.to_utf8(name)).text);
        if (plain && plain->member.block == member->block) {
            return std::move(plain->path);
        }
        // No clean path leads to it, so it goes by its number. Only its name gave its key.
        const std::scoped_lock lock{mutex_};
        keyed_.try_emplace(member->block, *member);
        return made_up_name(*tables_.at(member->block));
    }

    bool removes(std::string_view path) const override {
        const std::optional<Named> found = has_markers_ ? look_up(path) : std::nullopt;
        return found && found->member.is_delete_marker();
    }

    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override {
        return read_start(path, std::numeric_limits<std::size_t>::max(), limits);
    }

    Result<core::Bytes> read_start(const std::string& path, std::size_t count,
                                   const Limits& limits) const override {
        const std::optional<Named> found = look_up(path);
        if (!found || found->member.is_delete_marker()) {
            return missing(path);
        }
        DIORAMA_TRY(check_size(path, found->member.size, limits));
        return unpack(file_, found->member, name_of(path), count);
    }

    bool is_patch(const std::string& path) const override {
        const std::optional<Named> found = look_up(path);
        return found && found->member.is_patch();
    }

    Result<core::Bytes> read_patch(const std::string& path, const Limits& limits) const override {
        const std::optional<Named> found = look_up(path);
        const Result<MpqMember> patch =
            found ? patch_within(file_, found->member, name_of(path)) : missing(path);
        DIORAMA_TRY(patch);
        DIORAMA_TRY(check_size(path, patch->size, limits));
        return unpack(file_, *patch, name_of(path));
    }

    ArchiveContents contents() const override {
        ArchiveContents contents{.format = "mpq", .lost = tables_.lost()};
        std::set<std::size_t> named_blocks;
        for (const auto& [key, named] : listed_) {
            named_blocks.insert(named.member.block);
            if (!named.member.is_delete_marker()) {
                contents.members.push_back({named.path, named.member.size, true, named.is_guess});
            }
        }
        for (std::size_t block = 0; block < tables_.block_count(); ++block) {
            if (const auto member = tables_.at(block);
                member && !member->is_delete_marker() && !named_blocks.contains(block)) {
                contents.members.push_back({made_up_name(*member), member->size, false});
            }
        }
        return contents;
    }

private:
    struct Named {
        std::string path;
        MpqMember member;
        bool is_guess = false;
    };

    void add_name(std::string_view stored) {
        const auto member = stored.size() <= longest_name ? tables_.find(stored) : std::nullopt;
        const std::string path = member ? clean(code_page_.to_utf8(stored)).text : "";
        if (!path.empty()) {
            const bool is_guess = !code_page_.is_given() && !core::is_utf8(stored);
            listed_.try_emplace(key_of(path, is_guess), Named{path, *member, is_guess});
        }
    }

    /// A name in a page that is only guessed has no case but that of ASCII.
    static std::string key_of(std::string_view path, bool is_guess) {
        return is_guess ? core::lower_case(path) : fold(path);
    }

    std::string made_up_name(const MpqMember& member) const {
        constexpr std::size_t largest_guessed = std::size_t{64} << 20;
        const std::string stem = fmt::format("File{:08}.", member.block);
        const Result<core::Bytes> start =
            member.size <= largest_guessed ? unpack(file_, member, stem, 1) : core::Bytes{};
        return stem + guess_extension(start ? *start : core::ByteView{});
    }

    /// Tries each spelling that the name may be stored in: its hash tells slashes and code pages
    /// apart.
    std::optional<Named> look_up(std::string_view asked) const {
        const std::string path = code_page_.to_utf8(asked);
        for (const bool is_guess : {true, false}) {
            if (const auto listed = listed_.find(key_of(path, is_guess)); listed != listed_.end()) {
                return listed->second;
            }
        }
        std::string backslashed = path;
        std::ranges::replace(backslashed, '/', '\\');
        std::vector<std::string> names{backslashed, path};
        if (!core::is_ascii(path)) {
            names.insert(names.end(), {code_page_.encode(backslashed), code_page_.encode(path)});
        }
        // Only a hash of the name is stored, so one spelling has to stand for all.
        std::string spelling = core::lower_case(path);
        for (const std::string& name : names) {
            if (const std::optional<MpqMember> member = tables_.find(name)) {
                return Named{std::move(spelling), *member};
            }
        }
        const std::optional<MpqMember> member = numbered(block_named_by(path));
        return member ? std::optional{Named{'F' + spelling.substr(1), *member}} : std::nullopt;
    }

    std::optional<MpqMember> numbered(std::optional<std::size_t> block) const {
        if (!block) {
            return std::nullopt;
        }
        const std::scoped_lock lock{mutex_};
        const auto keyed = keyed_.find(*block);
        return keyed != keyed_.end() ? keyed->second : tables_.at(*block);
    }

    bool find_markers() const {
        for (std::size_t block = 0; block < tables_.block_count(); ++block) {
            if (const auto member = tables_.at(block); member && member->is_delete_marker()) {
                return true;
            }
        }
        return false;
    }

    SourceFile file_;
    MpqTables tables_;
    core::CodePage code_page_;
    bool has_markers_ = find_markers();
    std::map<std::string, Named> listed_; ///< By `key_of`.
    mutable std::mutex mutex_;
    mutable std::map<std::size_t, MpqMember> keyed_; ///< By block, those that `find_literal` met.
};

} // namespace

Result<Archive> open_mpq(const SourceFile& file, const FileSystem& files) {
    Result<MpqTables> tables = MpqTables::read(file);
    DIORAMA_TRY(tables);
    auto layer = std::make_shared<MpqLayer>(file, *std::move(tables), files.code_page());
    DIORAMA_TRY(layer->read_names(files.limits()));
    for (const GameLayout& layout : files.conventions().layouts()) {
        layer->add_names(layout.map_members);
    }
    return layer;
}

} // namespace diorama::vfs
