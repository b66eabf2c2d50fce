#include "wow/formats.hpp"

#include "wow/describe.hpp"
#include "wow/play/building.hpp"

namespace diorama::wow {
namespace {

using Loaded = Result<std::shared_ptr<const stage::Asset>>;

class BuildingFormat final : public stage::Format {
public:
    bool sniff(core::ByteView bytes) const override { return wmo::is_wmo(bytes); }

    Result<> describe(const vfs::File& file, stage::Loader& loader,
                      Json& description) const override {
        return wmo::is_group(file.bytes) ? describe_group(file, loader, description)
                                         : describe_building(file, loader, description);
    }

    Loaded load(const vfs::File& file, stage::Loader& loader) const override {
        Result<Layout> layout = read_layout(file, loader);
        return layout ? Loaded{std::make_shared<Building>(*std::move(layout), loader)}
                      : layout.error();
    }
};

class ModelFormat final : public stage::Format {
public:
    bool sniff(core::ByteView bytes) const override { return m2::is_m2(bytes); }

    Result<> describe(const vfs::File& file, stage::Loader& loader,
                      Json& description) const override {
        return describe_model(file, loader, description);
    }

    Loaded load(const vfs::File& file, stage::Loader& loader) const override {
        const Result<std::shared_ptr<const Doodad>> doodad = load_doodad(file, loader);
        return doodad ? Loaded{*doodad} : doodad.error();
    }
};

} // namespace

const stage::Format& building_format() {
    static const BuildingFormat format;
    return format;
}

const stage::Format& model_format() {
    static const ModelFormat format;
    return format;
}

} // namespace diorama::wow
