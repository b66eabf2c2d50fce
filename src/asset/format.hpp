// The seam between the tools and each kind of file.
#pragma once

#include "vfs/file_system.hpp"

#include <nlohmann/json_fwd.hpp>

namespace diorama::model {
struct Scene;
}

namespace diorama::asset {

class Asset;
struct Conversion;
class Findings;
class Loader;
struct Repaired;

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

    /// Whether `load` is for a file that this format claims: a building's group, say, is only a
    /// part.
    virtual bool plays(core::ByteView /*bytes*/) const { return false; }

    /// Whether such a file is a level, which fills a stage with entities, and not one model.
    virtual bool is_level() const { return false; }

    /// By default, an error that says that such a file cannot be played.
    virtual Result<std::shared_ptr<const Asset>> load(const vfs::File& file, Loader& loader) const;

    /// Adds what is wrong with a file that `describe` could read, beyond what that warns of.
    virtual void check(const vfs::File& /*file*/, Loader& /*loader*/,
                       Findings& /*findings*/) const {}

    /// Makes the safe repairs to such a file.
    virtual void repair(const vfs::File& /*file*/, Loader& /*loader*/,
                        Repaired& /*repaired*/) const {}

    /// These two warn of what is lost. By default, an error that says that there is no such
    /// conversion.
    virtual Result<core::Bytes> convert(const vfs::File& file, const Conversion& conversion,
                                        Loader& loader) const;
    virtual Result<> export_scene(const vfs::File& file, const Conversion& conversion,
                                  Loader& loader, model::Scene& scene) const;
};

} // namespace diorama::asset
