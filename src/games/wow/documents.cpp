#include "games/wow/documents.hpp"

#include "asset/axes.hpp"
#include "core/try.hpp"
#include "games/wow/check.hpp"
#include "games/wow/describe.hpp"
#include "games/wow/play/building.hpp"
#include "model/sample/recorder.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

using Loaded = Result<std::shared_ptr<const asset::Asset>>;

class BuildingDocument final : public asset::Document {
public:
    BuildingDocument(vfs::File file, asset::Loader& loader, wmo::Root root)
        : Document{std::move(file), loader}, root_{std::move(root)} {}

    std::string_view format() const override { return "wmo"; }

    Result<> describe(Description& description) override {
        const Loaded building = loader().asset(*this);
        DIORAMA_TRY(building);
        describe_building(static_cast<const Building&>(**building).layout(), loader(), description);
        return {};
    }

    void list_dependencies(asset::Dependencies& dependencies) override {
        list_files(root_, {loader(), file().location}, dependencies);
    }

    void check(asset::Findings& findings) override {
        check_building(root_, file(), loader(), findings);
    }

    Result<> to_model(const ConvertOptions& options, model::Model& model) override {
        model.lose("portals", root_.portals.size());
        model.lose("lights", root_.lights.size());
        model.lose("fogs", root_.fogs.size());
        model.lose("skyboxes", Paths{loader(), file().location}.skybox(root_).empty() ? 0 : 1);
        if (!root_.doodads.empty()) {
            model.losses.emplace("any motion, particles and room light of doodads");
        }
        // A building has no front. So it faces as `build` takes a mesh to, and keeps its axes.
        model.to_stage = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}};
        return sampling::record_still(*this, options, model);
    }

    Loaded load() override {
        Result<Layout> layout = layout_of(root_, file(), loader());
        DIORAMA_TRY(layout);
        return Loaded{std::make_shared<Building>(*std::move(layout), loader())};
    }

private:
    wmo::Root root_;
};

class GroupDocument final : public asset::Document {
public:
    GroupDocument(vfs::File file, asset::Loader& loader, wmo::Group group)
        : Document{std::move(file), loader}, group_{std::move(group)} {}

    std::string_view format() const override { return "wmo-group"; }

    Result<> describe(Description& description) override {
        describe_group(group_, description);
        return {};
    }

    void check(asset::Findings& findings) override { check_lone_group(group_, findings); }

    Result<> to_model(const ConvertOptions& /*options*/, model::Model& /*model*/) override {
        return only_a_group(file());
    }

    Loaded load() override { return only_a_group(file()); }

private:
    wmo::Group group_;
};

class ModelDocument final : public asset::Document {
public:
    ModelDocument(vfs::File file, asset::Loader& loader, m2::Model records,
                  std::vector<std::string> companions)
        : Document{std::move(file), loader}, records_{std::move(records)},
          companions_{std::move(companions)} {}

    std::string_view format() const override { return "m2"; }

    Result<> describe(Description& description) override {
        describe_model(records_, description);
        return {};
    }

    void list_dependencies(asset::Dependencies& dependencies) override {
        for (const std::string& path : companions_) {
            dependencies.add(DependencyKind::companion, path);
        }
        for (const m2::Texture& texture : records_.textures) {
            dependencies.add(DependencyKind::texture,
                             Paths{loader(), file().location}.texture(texture));
        }
    }

    Result<> to_model(const ConvertOptions& options, model::Model& model) override {
        const Loaded doodad = loader().asset(*this);
        DIORAMA_TRY(doodad);
        model.lose("emitters", records_.emitters.size());
        model.lose("collision triangles", records_.collision_indices.size() / 3);
        model.lose("the turning of billboards",
                   std::ranges::count_if(records_.bones, [](const m2::Bone& bone) {
                       return asset::axes::billboard_of(bone.flags) != asset::axes::Billboard::none;
                   }));
        sampling::Rig rig;
        for (const m2::Bone& bone : records_.bones) {
            const bool has_parent = bone.parent >= 0 && bone.parent < std::ssize(rig.joints);
            rig.joints.push_back(
                {"Bone " + std::to_string(rig.joints.size()),
                 has_parent ? std::optional<std::size_t>{bone.parent} : std::nullopt,
                 core::to_glm(placement(core::plain(bone.pivot)))});
        }
        const std::unique_ptr<asset::Instance> instance = (*doodad)->instantiate({});
        return record((*doodad)->info(), rig, sampler_of(*instance, rig, "Submesh"), options.fps,
                      model);
    }

    Loaded load() override {
        const Result<std::shared_ptr<const Doodad>> doodad =
            make_doodad(records_, file(), loader());
        DIORAMA_TRY(doodad);
        return Loaded{*doodad};
    }

private:
    m2::Model records_;
    std::vector<std::string> companions_;
};

} // namespace

Result<std::unique_ptr<asset::Document>> open_wmo(vfs::File file, asset::Loader& loader) {
    if (wmo::is_group(file.bytes)) {
        Result<wmo::Group> group = wmo::read_group(file.bytes, file.name, loader.warnings());
        DIORAMA_TRY(group);
        return std::make_unique<GroupDocument>(std::move(file), loader, *std::move(group));
    }
    Result<wmo::Root> root = wmo::read_root(file.bytes, file.name, loader.warnings());
    DIORAMA_TRY(root);
    return std::make_unique<BuildingDocument>(std::move(file), loader, *std::move(root));
}

Result<std::unique_ptr<asset::Document>> open_m2(vfs::File file, asset::Loader& loader) {
    std::vector<std::string> companions;
    Result<m2::Model> records =
        read_m2(file, loader, [&](const std::string& path) { companions.push_back(path); });
    DIORAMA_TRY(records);
    return std::make_unique<ModelDocument>(std::move(file), loader, *std::move(records),
                                           std::move(companions));
}

} // namespace diorama::wow
