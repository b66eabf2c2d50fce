// The images of materials: files, the games' built-in ones, image programs and cube maps.
#pragma once

#include "asset/loader.hpp"
#include "games/idtech/format/material.hpp"

namespace diorama::idtech {

class Images {
public:
    using Pointer = std::shared_ptr<const Texture>;

    /// The loader must outlive it. `asker` is the file in whose name images are sought, and may be
    /// null.
    Images(asset::Loader& loader, const vfs::Location* asker) : loader_{loader}, asker_{asker} {}

    /// The path by which the loader finds it, or the name of a built-in one.
    std::optional<std::string> find(const std::string& path) const;
    /// Of all the files that a stage takes, whether they are there or not.
    static std::vector<std::string> paths_of(const MaterialStage& stage);

    /// These are null when a file is missing.
    Pointer of(const ImageProgram& program) const;
    /// With its colours inverted, or its cube laid out by longitude and latitude, if it asks for
    /// that.
    Pointer of(const MaterialStage& stage) const;

private:
    Pointer panorama(const MaterialStage& stage) const;

    asset::Loader& loader_;
    const vfs::Location* asker_;
};

} // namespace diorama::idtech
