// One source of files, and the kinds that need no disk.
#pragma once

#include "core/bytes.hpp"
#include "diorama/limits.hpp"
#include "diorama/result.hpp"
#include "vfs/source_file.hpp"

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

namespace diorama::vfs {

/// Every method is safe from any thread.
class Layer {
public:
    explicit Layer(std::string name) : name_{std::move(name)} {}
    virtual ~Layer() = default;
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;

    const std::string& name() const { return name_; }

    /// The layer's own spelling of a clean path (see path.hpp) in any case, if it has that file.
    virtual std::optional<std::string> find(std::string_view path) const = 0;

    /// The same for the very bytes that a file asks for, in a layer that keeps only their hash.
    virtual std::optional<std::string> find_literal(std::string_view /*name*/) const { return {}; }

    /// Whether the layer, as a patch, takes a file away from the layers below it.
    virtual bool removes(std::string_view /*path*/) const { return false; }

    /// The layer's spellings of the files that lie directly in a folder, which is folded and is
    /// empty or ends in '/'. A layer that cannot be listed has none.
    virtual std::vector<std::string> files_in(std::string_view /*folder*/) const { return {}; }
    /// Those of them that have an extension, which is folded and starts with its dot.
    virtual std::vector<std::string> files_ending(std::string_view folder,
                                                  std::string_view extension) const;

    /// The rest take a path that `find` returned.
    virtual Result<core::Bytes> read(const std::string& path, const Limits& limits) const = 0;

    /// For a file that is read in pieces, such as an archive. By default it is read whole.
    virtual Result<SourceFile> open(const std::string& path, const Limits& limits) const;
    /// At least its first `count` bytes, if it has that many.
    virtual Result<core::Bytes> read_start(const std::string& path, std::size_t count,
                                           const Limits& limits) const;
    /// What messages call the file.
    virtual std::string name_of(const std::string& path) const { return name_ + ':' + path; }

    /// Where the file lies, if it is a file of its own on disk.
    virtual std::optional<std::filesystem::path> on_disk(const std::string& path) const;

    /// The files on disk that hold the whole layer; none unless it is such an archive or storage.
    virtual std::vector<std::filesystem::path> disk_files() const { return {}; }

protected:
    /// The error for a path that the layer does not have, or has no longer.
    Diagnostic missing(const std::string& path) const;

    /// Refuses a file of more than `limits.file_bytes`.
    Result<> check_size(const std::string& path, std::uint64_t size, const Limits& limits) const;

private:
    std::string name_;
};

/// The keys are game paths.
std::shared_ptr<const Layer> memory_layer(std::string name,
                                          std::map<std::string, core::Bytes> files);

/// One folder of a layer, which ends in '/', as a root.
std::shared_ptr<const Layer> inner_layer(std::shared_ptr<const Layer> outer, std::string folder);

std::shared_ptr<const Layer> provider_layer(std::string name,
                                            std::shared_ptr<const FileProvider> provider);

/// `read` gets lower-case UTF-8 paths with '/', one call at a time, and returns nothing for a file
/// that it lacks. It is called to find a file and again to read it.
std::shared_ptr<const Layer>
callback_layer(std::string name,
               std::function<std::optional<core::Bytes>(std::string_view path)> read);

} // namespace diorama::vfs
