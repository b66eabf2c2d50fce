#include "games/wow/documents.hpp"

#include "asset/axes.hpp"
#include "asset/names.hpp"
#include "core/extensions.hpp"
#include "core/try.hpp"
#include "games/wow/check.hpp"
#include "games/wow/describe.hpp"
#include "games/wow/export.hpp"
#include "games/wow/export_doodad.hpp"
#include "games/wow/format/manifest.hpp"
#include "games/wow/play/building.hpp"
#include "games/wow/play/doodad_fixtures.hpp"
#include "games/wow/play/doodad_skins.hpp"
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
        // A host that fetches files has no folder to guess from, so it is asked for the likeliest.
        std::vector<std::string> skins = guess_skins(records_, file().location, loader().files());
        if (skins.empty() && !skin_types(records_).empty()) {
            skins.push_back(core::with_ending(file().location.path, ".blp"));
        }
        std::erase(skins, "");
        std::ranges::for_each(skins,
                              [&](const std::string& path) { dependencies.add_optional(path); });
    }

    Result<> to_model(const ConvertOptions& options, model::Model& model) override {
        const Loaded doodad = loader().asset(*this);
        DIORAMA_TRY(doodad);
        return export_doodad(static_cast<const Doodad&>(**doodad), options, loader(), model);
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
