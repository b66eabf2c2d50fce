#include "output/tree.hpp"

#include "core/diagnostics.hpp"
#include "core/extensions.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "output/file.hpp"
#include "output/portable_name.hpp"
#include "platform/disk.hpp"
#include "vfs/path.hpp"
#include "vfs/source_file.hpp"

#include <fmt/core.h>

namespace diorama::output {
namespace {

namespace fs = std::filesystem;

Diagnostic taken(const fs::path& path, std::string cause, std::string advice) {
    return core::caller_error("output-taken", core::text_of(path), std::move(cause),
                              std::move(advice));
}

bool holds(const fs::path& file, core::ByteView bytes) {
    const Result<core::Bytes> present = vfs::read_whole(file, {.file_bytes = bytes.size()});
    return present && std::ranges::equal(*present, bytes);
}

} // namespace

std::string Tree::folder_for(std::string_view safe_name) {
    std::string folder;
    for (std::size_t start = 0, end = safe_name.find('/'); end != std::string_view::npos;
         start = end + 1, end = safe_name.find('/', start)) {
        folder.append(safe_name.substr(start, end - start));
        folder = folders_.try_emplace(vfs::fold(folder), folder).first->second + '/';
    }
    return folder;
}

void Tree::expect(std::string_view name) {
    folder_for(portable_path(name));
}

std::string Tree::claim(const std::string& safe_name) {
    std::string wanted = folder_for(safe_name).append(vfs::file_name_of(safe_name));
    const std::string_view extension = vfs::extension_of(wanted);
    std::size_t& count = files_[vfs::fold(wanted)];
    if (++count == 1 && !folders_.contains(vfs::fold(wanted))) {
        return wanted;
    }
    for (count = std::max<std::size_t>(count, 2);; ++count) {
        std::string other = core::with_ending(wanted, fmt::format("~{}{}", count, extension));
        if (!folders_.contains(vfs::fold(other)) &&
            files_.try_emplace(vfs::fold(other), 1).second) {
            return other;
        }
    }
}

Result<> Tree::check_way_to(const fs::path& relative) const {
    fs::path path = root_;
    for (auto part = relative.begin(); part != relative.end();) {
        path /= *part;
        const bool is_last = ++part == relative.end();
        const fs::file_type type = platform::own_type_of(path);
        if (type == fs::file_type::not_found || type == fs::file_type::none) {
            break; // Writing it tells why, if it is not merely new.
        }
        if (type != (is_last ? fs::file_type::regular : fs::file_type::directory)) {
            return taken(root_ / relative,
                         fmt::format("{} is in its way, and is {}", core::text_of(path),
                                     type == fs::file_type::symlink ? "a link"
                                     : is_last                      ? "not a file"
                                                                    : "not a folder"),
                         "move that away, or choose another folder");
        }
    }
    return {};
}

Result<Tree::Placed> Tree::write(std::string_view name, core::ByteView bytes) {
    const std::string relative = claim(portable_path(name));
    Placed placed{root_ / core::path_of(relative), vfs::fold(relative) != vfs::fold(name)};
    DIORAMA_TRY(check_way_to(core::path_of(relative)));
    if (platform::exists(placed.path)) {
        DIORAMA_TRY(gate_.admit(placed.path));
        placed.was_there = holds(placed.path, bytes);
        if (placed.was_there) {
            return placed;
        }
        if (!overwrite_) {
            return taken(placed.path, "a different file of this name is there already",
                         "pass --overwrite to replace it, or choose another folder");
        }
    }
    const auto file = PendingFile::create({placed.path, gate_});
    DIORAMA_TRY(file);
    if (!platform::exists(placed.path)) {
        (*file)->skip_flush(); // A crash can lose only what the archive still has.
    }
    DIORAMA_TRY((*file)->commit(bytes));
    return placed;
}

} // namespace diorama::output
