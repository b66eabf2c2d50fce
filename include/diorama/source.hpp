// Where bytes come from when they are not files on disk: memory, a download, a host's own packages.
#pragma once

#include "diorama/result.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// The bytes of one file, which can be read in pieces. It is read from several threads at once.
class ByteSource {
public:
    virtual ~ByteSource() = default;
    /// It must not change.
    virtual std::uint64_t size() const = 0;
    /// Fills all of `bytes` from `offset`. Diorama never asks for bytes past the size.
    virtual Result<> read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const = 0;
};

std::shared_ptr<const ByteSource> bytes_in_memory(std::vector<std::uint8_t> bytes);

/// A layer of files that the host serves. Paths are UTF-8 in lower case, with '/' between folders.
/// It is called from several threads at once.
class FileProvider {
public:
    virtual ~FileProvider() = default;
    /// Many spellings are tried for each file, so the answer should be cheap.
    virtual bool has(std::string_view path) const = 0;
    /// Only for a path that it has, and only when the bytes are needed.
    virtual Result<std::shared_ptr<const ByteSource>> open(std::string_view path) const = 0;
    /// The whole paths of the files directly in a folder, which is empty or ends in '/'. id Tech
    /// definitions are found by listing; a provider that serves none can leave this out.
    virtual std::vector<std::string> list(std::string_view /*folder*/) const { return {}; }
};

} // namespace diorama
