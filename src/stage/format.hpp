// The seam between the tools and each kind of file.
#pragma once

#include "vfs/file_system.hpp"

#include <nlohmann/json_fwd.hpp>

namespace diorama::stage {

class Asset;
class Loader;

/// Formats have no state; what they cache goes in the Loader.
class Format {
public:
    virtual ~Format() = default;

    /// By content alone.
    virtual bool sniff(core::ByteView bytes) const = 0;

    /// Fills an object with `format`, `version`, `counts`, `dependencies` and the format's own
    /// details.
    virtual Result<> describe(const vfs::File& file, Loader& loader,
                              nlohmann::ordered_json& description) const = 0;

    /// By default, an error that says that such a file cannot be played.
    virtual Result<std::shared_ptr<const Asset>> load(const vfs::File& file, Loader& loader) const;

    /// The file in the format that an extension such as ".json" names. By default, an error that
    /// says that there is no such conversion.
    virtual Result<core::Bytes> convert(const vfs::File& file, std::string_view extension,
                                        Loader& loader) const;
};

} // namespace diorama::stage
