// Reforged's table of paths that stand for others.
#pragma once

#include "vfs/file_system.hpp"

#include <map>
#include <mutex>

namespace diorama::vfs {

/// It is read when a path is first not found. Safe from any thread.
class Aliases {
public:
    /// The file is JSON, whose objects pair a "src" with a "dest". One that cannot be read has
    /// none.
    Aliases(Location file, const Limits& limits) : file_{std::move(file)}, limits_{limits} {}

    /// The path that stands for this one under any extension; empty when there is none.
    std::string_view target_of(const Query& query) const;

private:
    void read() const;

    Location file_;
    Limits limits_;
    mutable std::once_flag read_;
    mutable std::map<std::string, std::string> targets_; ///< By folded path.
};

} // namespace diorama::vfs
