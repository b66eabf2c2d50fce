#include "games/wow/documents.hpp"

#include "asset/axes.hpp"
#include "asset/names.hpp"
#include "core/try.hpp"
#include "games/wow/check.hpp"
#include "games/wow/describe.hpp"
#include "games/wow/export.hpp"
#include "games/wow/format/manifest.hpp"
#include "games/wow/play/building.hpp"
#include "games/wow/play/doodad_fixtures.hpp"
#include "model/sample/recorder.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

using Loaded = Result<std::shared_ptr<const asset::Asset>>;

std::string bone_name(std::size_t bone) {
    return "Bone " + std::to_string(bone);
}

/// Each becomes a child of its bone's node.
void add_sockets(const m2::Model& records, model::Model& model) {
    for (const m2::Attachment& attachment : records.attachments) {
        const auto joint =
            std::ranges::find(model.nodes, bone_name(attachment.bone), &model::Node::name);
        if (joint != model.nodes.end()) {
            model.nodes.push_back(
                {.name = attachment_name(attachment),
                 .pose = {attachment.position - records.bones[attachment.bone].pivot},
                 .parent = static_cast<std::size_t>(joint - model.nodes.begin()),
                 .socket = true});
        }
    }
}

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
        const Loaded building = loader().asset(*this);
        DIORAMA_TRY(building);
        return export_building(static_cast<const Building&>(**building), options, loader(), model);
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
        for (const std::string& path : Paths{loader(), file().location}.textures(records_)) {
            dependencies.add(DependencyKind::texture, path);
        }
        dependencies.add_optional(manifest_path(file().location.path));
    }

    Result<> to_model(const ConvertOptions& options, model::Model& model) override {
        const Loaded doodad = loader().asset(*this);
        DIORAMA_TRY(doodad);
        const Result<asset::Setup> setup = choose_setup(**doodad, {}, options.appearance, loader());
        DIORAMA_TRY(setup);
        model.lose("emitters", records_.emitters.size());
        model.lose("ribbons", records_.ribbons.size());
        model.lose("lights", records_.lights.size());
        model.lose("cameras", records_.cameras.size());
        model.lose("collision triangles", records_.collision_indices.size() / 3);
        model.lose("the turning of billboards",
                   std::ranges::count_if(records_.bones, [](const m2::Bone& bone) {
                       return asset::axes::billboard_of(bone.flags) != asset::axes::Billboard::none;
                   }));
        sampling::Rig rig;
        for (const m2::Bone& bone : records_.bones) {
            const bool has_parent = bone.parent >= 0 && bone.parent < std::ssize(rig.joints);
            rig.joints.push_back(
                {bone_name(rig.joints.size()),
                 has_parent ? std::optional<std::size_t>{bone.parent} : std::nullopt,
                 core::to_glm(placement(core::plain(bone.pivot)))});
        }
        const std::unique_ptr<asset::Instance> instance = (*doodad)->instantiate(*setup);
        DIORAMA_TRY(record((*doodad)->info(), rig, sampler_of(*instance, rig, "Submesh"),
                           options.fps, model));
        add_sockets(records_, model);
        return {};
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
