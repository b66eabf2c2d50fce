// The `dependencies` of a file's description: each path once, with where it was found.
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
    void write(nlohmann::ordered_json& description) const;

private:
    struct Entry {
        Loader::Kind kind;
        std::string path;
        std::optional<vfs::Location> found;
    };

    Loader& loader_;
    const vfs::Location& from_;
    std::set<std::string> seen_;
    std::vector<Entry> entries_;
};

} // namespace diorama::asset
