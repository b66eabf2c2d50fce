#include "games/wow/formats.hpp"

#include "asset/axes.hpp"
#include "core/try.hpp"
#include "games/wow/check.hpp"
#include "games/wow/describe.hpp"
#include "games/wow/play/building.hpp"
#include "games/wow/play/paths.hpp"
#include "model/sample/recorder.hpp"
#include "model/sample/still_format.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

using Loaded = Result<std::shared_ptr<const asset::Asset>>;

class BuildingFormat final : public sampling::StillFormat {
public:
    bool sniff(core::ByteView bytes) const override { return wmo::is_wmo(bytes); }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        return wmo::is_group(file.bytes) ? describe_group(file, loader, description)
                                         : describe_building(file, loader, description);
    }

    Loaded load(const vfs::File& file, asset::Loader& loader) const override {
        Result<Layout> layout = read_layout(file, loader);
        DIORAMA_TRY(layout);
        return Loaded{std::make_shared<Building>(*std::move(layout), loader)};
    }

    bool plays(core::ByteView bytes) const override { return !wmo::is_group(bytes); }

    void check(const vfs::File& file, asset::Loader& loader,
               asset::Findings& findings) const override {
        check_building(file, loader, findings);
    }

    Result<> export_scene(const vfs::File& file, const asset::Conversion& conversion,
                          asset::Loader& loader, model::Scene& scene) const override {
        if (const Result<wmo::Root> root =
                wmo::read_root(file.bytes, file.name, loader.warnings())) {
            scene.lose("portals", root->portals.size());
            scene.lose("lights", root->lights.size());
            scene.lose("fogs", root->fogs.size());
            scene.lose("skyboxes", Paths{loader, file.location}.skybox(*root).empty() ? 0 : 1);
            if (!root->doodads.empty()) {
                scene.losses.emplace("any motion, particles and room light of doodads");
            }
        }
        return StillFormat::export_scene(file, conversion, loader, scene);
    }
};

class ModelFormat final : public asset::Format {
public:
    bool sniff(core::ByteView bytes) const override { return m2::is_m2(bytes); }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        return describe_model(file, loader, description);
    }

    Loaded load(const vfs::File& file, asset::Loader& loader) const override {
        const Result<std::shared_ptr<const Doodad>> doodad = load_doodad(file, loader);
        DIORAMA_TRY(doodad);
        return Loaded{*doodad};
    }

    bool plays(core::ByteView /*bytes*/) const override { return true; }

    Result<> export_scene(const vfs::File& file, const asset::Conversion& conversion,
                          asset::Loader& loader, model::Scene& scene) const override {
        const Result<std::shared_ptr<const Doodad>> doodad = load_doodad(file, loader);
        DIORAMA_TRY(doodad);
        const m2::Model& records = (*doodad)->records();
        scene.lose("emitters", records.emitters.size());
        scene.lose("collision triangles", records.collision_indices.size() / 3);
        scene.lose("the turning of billboards",
                   std::ranges::count_if(records.bones, [](const m2::Bone& bone) {
                       return asset::axes::billboard_of(bone.flags) != asset::axes::Billboard::none;
                   }));
        sampling::Rig rig;
        for (const m2::Bone& bone : records.bones) {
            const bool has_parent = bone.parent >= 0 && bone.parent < std::ssize(rig.joints);
            rig.joints.push_back(
                {"Bone " + std::to_string(rig.joints.size()),
                 has_parent ? std::optional<std::size_t>{bone.parent} : std::nullopt,
                 core::to_glm(placement(core::plain(bone.pivot)))});
        }
        const std::unique_ptr<asset::Instance> instance = (*doodad)->instantiate({});
        return record((*doodad)->info(), rig, sampler_of(*instance, rig, "Submesh"), conversion.fps,
                      scene);
    }
};

} // namespace

const asset::Format& building_format() {
    static const BuildingFormat format;
    return format;
}

const asset::Format& model_format() {
    static const ModelFormat format;
    return format;
}

} // namespace diorama::wow
