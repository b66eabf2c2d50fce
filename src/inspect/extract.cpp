#include "diorama/extract.hpp"

#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/sizes.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "inspect/members.hpp"
#include "output/file.hpp"
#include "output/tree.hpp"
#include "platform/disk.hpp"
#include "vfs/list_file.hpp"
#include "vfs/path.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama {
namespace {

namespace fs = std::filesystem;
using inspect::Members;
using Status = ExtractedFile::Status;

/// A file that has only a number becomes "123.m2", under which a building finds it again.
std::string file_name_for(const std::string& member, core::ByteView bytes) {
    static constexpr auto signatures =
        std::to_array<std::pair<std::string_view, const char*>>({{"BLP", "blp"},
                                                                 {"MD20", "m2"},
                                                                 {"MD21", "m2"},
                                                                 {"SKIN", "skin"},
                                                                 {"SKL1", "skel"},
                                                                 {"AFM2", "anim"},
                                                                 {"AFSA", "anim"},
                                                                 {"AFSB", "anim"},
                                                                 {"WDB", "db2"},
                                                                 {"WDC", "db2"},
                                                                 {"OggS", "ogg"},
                                                                 {"ID3", "mp3"}});
    constexpr std::size_t version_chunk_size = 12;
    const std::optional<std::uint32_t> id = vfs::id_in(member);
    if (!id) {
        return member;
    }
    const std::string_view text = core::as_text(bytes);
    const std::string_view second_tag = text.substr(std::min(version_chunk_size, text.size()), 4);
    const char* extension = second_tag == "DHOM" || second_tag == "PGOM" ? "wmo" : "dat";
    for (const auto& [signature, its_extension] : signatures) {
        extension = text.starts_with(signature) ? its_extension : extension;
    }
    return fmt::format("{}.{}", *id, extension);
}

/// A member over `file_bytes` is refused alone, and so does not count.
Result<> check_expansion(const Members& members, const std::vector<Members::Item>& items,
                         std::string_view source) {
    const Limits& limits = members.files().limits();
    std::uint64_t total = 0;
    for (const Members::Item& item : items) {
        total += item.size <= limits.file_bytes ? item.size : 0;
    }
    const std::uint64_t packed = std::max<std::uint64_t>(members.packed_size(), 1);
    const std::uint64_t beyond = total - std::min<std::uint64_t>(total, limits.file_bytes);
    const std::uint64_t times = (beyond + packed - 1) / packed;
    if (times <= limits.expansion) {
        return {};
    }
    Diagnostic error = core::over_limit(source, limits, &Limits::expansion, core::to_size(times));
    error.message =
        fmt::format("its {} bytes would unpack to {}, so {}", packed, total, error.message);
    return error;
}

Result<std::vector<Members::Item>> choose(const Members& members, const InputRequest& input,
                                          const ExtractOptions& options, Extracted& extracted,
                                          const Observer& observer) {
    std::vector<Members::Item> items = members.list(options.only, extracted.failures, observer);
    std::ranges::for_each(extracted.failures, observer.warn);
    if (items.empty() && !options.only.empty()) {
        return core::error("member-missing", {input.file},
                           fmt::format("no member matches '{}'", fmt::join(options.only, "' or '")),
                           "'diorama extract --list' lists its members");
    }
    return items;
}

Result<ExtractedFile> place(const std::string& member, const std::string& name,
                            const core::Bytes& bytes, output::Tree& tree,
                            const Observer& observer) {
    const Result<output::Tree::Placed> placed = tree.write(file_name_for(name, bytes), bytes);
    DIORAMA_TRY(placed);
    const std::string path = core::text_of(placed->path);
    if (placed->is_renamed) {
        observer.warn(core::warning(
            "member-renamed", {path},
            fmt::format("the member '{}' went here, since its name is taken or unfit for a file",
                        core::to_utf8(member))));
    }
    return ExtractedFile{member, bytes.size(),
                         placed->was_there ? Status::unchanged : Status::written, path};
}

Result<vfs::File> read_member(const Members& members, const std::string& member) {
    return members.find(member).and_then(
        [&](const vfs::Location& location) { return members.files().read(location); });
}

Result<Extracted> extract_one(const Members& members, const std::string& member,
                              const fs::path& output, const ExtractOptions& options,
                              const Observer& observer) {
    const Result<vfs::File> file = read_member(members, member);
    DIORAMA_TRY(file);
    const output::Gate gate{members.files()};
    if (!output.has_filename() || platform::is_folder(output)) {
        output::Tree tree{output, gate, options.overwrite};
        const std::string name{vfs::file_name_of(file->location.path)};
        const Result<ExtractedFile> placed = place(member, name, file->bytes, tree, observer);
        DIORAMA_TRY(placed);
        return Extracted{{*placed}};
    }
    DIORAMA_TRY(output::write_file({output, gate}, file->bytes));
    return Extracted{{{member, file->bytes.size(), Status::written, core::text_of(output)}}};
}

} // namespace

Result<Extracted> extract_files(const Request& request, const fs::path& output,
                                const ExtractOptions& options, const Observer& observer) {
    const InputRequest& input = request.input;
    const Result<Members> members = Members::open(input, observer);
    DIORAMA_TRY(members);
    if (!input.member.empty()) {
        return extract_one(*members, input.member, output, options, observer);
    }
    if (output.empty() || (platform::exists(output) && !platform::is_folder(output))) {
        return core::caller_error("output-taken", core::text_of(output), "this is not a folder",
                                  "name a folder, or choose one file with --member");
    }
    Extracted extracted;
    const auto items = choose(*members, input, options, extracted, observer);
    DIORAMA_TRY(items);
    DIORAMA_TRY(check_expansion(*members, *items, input.file));
    output::Tree tree{output, output::Gate{members->files()}, options.overwrite};
    for (const Members::Item& item : *items) {
        tree.expect(item.name);
    }
    for (const Members::Item& item : *items) {
        const Result<vfs::File> file = members->files().read(item.location);
        Result<ExtractedFile> placed = file.and_then([&](const vfs::File& read) {
            return place(item.name, item.name, read.bytes, tree, observer);
        });
        if (!placed && placed.error().blame == Blame::machine) {
            return placed.error();
        }
        if (!placed) {
            observer.warn(extracted.failures.emplace_back(placed.error()));
            placed = ExtractedFile{item.name, item.size, Status::failed};
        }
        extracted.files.push_back(*std::move(placed));
        observer.progress(extracted.files.size(), items->size());
    }
    return extracted;
}

Result<Extracted> list_members(const Request& request, const ExtractOptions& options,
                               const Observer& observer) {
    const InputRequest& input = request.input;
    const Result<Members> members = Members::open(input, observer);
    DIORAMA_TRY(members);
    if (!input.member.empty()) {
        const Result<vfs::File> file = read_member(*members, input.member);
        DIORAMA_TRY(file);
        return Extracted{{{input.member, file->bytes.size()}}};
    }
    Extracted extracted;
    const auto items = choose(*members, input, options, extracted, observer);
    DIORAMA_TRY(items);
    for (const Members::Item& item : *items) {
        extracted.files.push_back({item.name, item.size});
    }
    return extracted;
}

const char* to_string(ExtractedFile::Status status) {
    constexpr std::array names{"listed", "written", "unchanged", "failed"};
    return names[static_cast<std::size_t>(status)];
}

} // namespace diorama
