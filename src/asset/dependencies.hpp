// Gathers what a file needs: each path once, with where it was found.
#pragma once

#include "asset/loader.hpp"

#include <set>

namespace diorama::asset {

class Dependencies {
public:
    Dependencies(Loader& loader, const vfs::Location& from) : loader_{loader}, from_{from} {}

    /// An empty path is passed over. A missing file warns, unless it is of the kind `other`, which
    /// nothing reads.
    void add(Loader::Kind kind, std::string_view path);
    /// The same, for a caller that warns in its own way.
    void add_quietly(Loader::Kind kind, std::string_view path);
    /// A companion that is read if it is there, and is otherwise not missed.
    void add_optional(std::string_view path);
    /// Those of a BLP0. A texture that is added brings its own.
    void add_side_files(const vfs::Location& texture);
    std::vector<Dependency> take() { return std::move(entries_); }

private:
    Loader& loader_;
    const vfs::Location& from_;
    std::set<std::string> seen_;
    std::vector<Dependency> entries_;
};

} // namespace diorama::asset
