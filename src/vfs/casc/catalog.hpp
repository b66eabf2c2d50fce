// What gives names to a storage's files. Each game has its own kind.
#pragma once

#include "vfs/archive.hpp"
#include "vfs/casc/keys.hpp"

namespace diorama::vfs::casc {

/// A file that is installed.
struct Entry {
    std::string path;
    std::uint64_t size = 0;
    std::vector<EncodedKey> spans; ///< Its parts, in order. Nearly every file has one.
};

struct Listing {
    std::vector<Member> members;
    std::vector<Diagnostic> faults; ///< One for each part of the catalog that cannot be read.
};

/// Safe from any thread.
class Catalog {
public:
    virtual ~Catalog() = default;

    /// Takes a clean path in any case.
    virtual Result<std::optional<Entry>> find(std::string_view path) const = 0;
    /// All that `find` can find. It reads the whole catalog.
    virtual Listing list() const = 0;
};

} // namespace diorama::vfs::casc
