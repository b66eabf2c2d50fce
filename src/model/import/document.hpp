// An ordinary mesh, parsed.
#pragma once

#include "asset/document.hpp"
#include "model/import/read.hpp"

namespace diorama::importing {

/// A game whose meshes name its own materials derives from it, and overrides `load`.
class MeshDocument : public asset::Document {
public:
    MeshDocument(vfs::File file, asset::Loader& loader, MeshFile mesh)
        : Document{std::move(file), loader}, mesh_{std::move(mesh)} {}

    std::string_view format() const override { return to_string(mesh_.kind); }
    Result<> describe(Description& description) override;
    void list_dependencies(asset::Dependencies& dependencies) override;
    asset::Outline outline() const override;
    Result<> to_model(const ConvertOptions& options, model::Model& model) override;
    Result<std::shared_ptr<const asset::Asset>> load() override;

protected:
    const MeshFile& mesh() const { return mesh_; }

private:
    MeshFile mesh_;
};

template <std::derived_from<MeshDocument> Kind = MeshDocument>
Result<std::unique_ptr<asset::Document>> open_mesh(vfs::File file, asset::Loader& loader) {
    Result<MeshFile> mesh = read_mesh(file, loader);
    if (!mesh) {
        return mesh.error();
    }
    return std::make_unique<Kind>(std::move(file), loader, *std::move(mesh));
}

} // namespace diorama::importing
