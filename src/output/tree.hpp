// Writing files whose names come from an archive, and so may be anything, into one folder.
#pragma once

#include "core/bytes.hpp"
#include "output/gate.hpp"

#include <unordered_map>

namespace diorama::output {

/// No name leads out of the folder, through a link in it, or onto the file of another name. Folders
/// whose names differ only by case are one, as they are where the games run.
class Tree {
public:
    struct Placed {
        std::filesystem::path path;
        bool is_renamed = false; ///< No file can have its name, or another has taken it.
        bool was_there = false;  ///< With the same bytes, so that nothing was written.
    };

    /// Without `overwrite`, a file that is there and holds other bytes is an error.
    Tree(std::filesystem::path root, Gate gate, bool overwrite)
        : root_{std::move(root)}, gate_{std::move(gate)}, overwrite_{overwrite} {}

    /// Tells of a name that is to come, so that no earlier file takes the place of its folders.
    void expect(std::string_view name);

    /// Each file is whole or absent. An error that blames the machine says that the disk has
    /// failed.
    Result<Placed> write(std::string_view name, core::ByteView bytes);

private:
    /// As it is spelled on disk, with a last '/' unless it is the root.
    std::string folder_for(std::string_view safe_name);
    std::string claim(const std::string& safe_name);
    Result<> check_way_to(const std::filesystem::path& relative) const;

    std::filesystem::path root_;
    Gate gate_;
    bool overwrite_;
    std::unordered_map<std::string, std::string> folders_; ///< Spellings, by folded path.
    std::unordered_map<std::string, std::size_t> files_;   ///< How many wanted each folded path.
};

} // namespace diorama::output
