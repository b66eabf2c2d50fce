#include "games/warcraft/formats.hpp"

#include "core/try.hpp"
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/convert.hpp"
#include "games/warcraft/describe.hpp"
#include "games/warcraft/format/read.hpp"
#include "games/warcraft/format/write.hpp"
#include "games/warcraft/play/limits.hpp"
#include "games/warcraft/play/model.hpp"

namespace diorama::warcraft {
namespace {

class ModelFormat final : public asset::Format {
public:
    bool sniff(core::ByteView bytes) const override {
        return mdx::is_mdx(bytes) || mdx::is_mdl(bytes);
    }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        const Result<mdx::Model> records =
            mdx::read_model(file.bytes, file.name, loader.warnings());
        DIORAMA_TRY(records);
        // Building it finds what is odd about it.
        const LoadContext context{*records, file, loader};
        DIORAMA_TRY(build_model(context));
        describe_model(context, description);
        return {};
    }

    Result<std::shared_ptr<const asset::Asset>> load(const vfs::File& file,
                                                     asset::Loader& loader) const override {
        const Result<mdx::Model> records =
            mdx::read_model(file.bytes, file.name, loader.warnings());
        DIORAMA_TRY(records);
        return build_model({*records, file, loader});
    }

    bool plays(core::ByteView /*bytes*/) const override { return true; }

    void check(const vfs::File& file, asset::Loader& loader,
               asset::Findings& findings) const override {
        const Result<mdx::Model> records =
            mdx::read_model(file.bytes, file.name, loader.warnings());
        if (records) {
            for (const auto check_part :
                 {check_surfaces, check_geosets, check_nodes, check_tracks, check_unused}) {
                check_part(*records, findings);
            }
            check_playing({*records, file, loader}, findings);
        }
    }

    void repair(const vfs::File& file, asset::Loader& loader,
                asset::Repaired& repaired) const override {
        const Result<mdx::Model> records =
            mdx::read_model(file.bytes, file.name, loader.warnings());
        if (!records || !check_limits({*records, file, loader})) {
            return;
        }
        mdx::Model model = *records;
        const auto written = [&] {
            return mdx::is_mdx(file.bytes) ? write_mdx(model)
                                           : write_mdl(model, mdx::Dialect::classic);
        };
        mend(model, {*records, file, loader}, repaired.changes);
        repaired.changed = written();
        clean_tracks(model, repaired.clean_ups);
        remove_unused(model, repaired.clean_ups);
        repaired.cleaned = written();
    }

    Result<core::Bytes> convert(const vfs::File& file, const asset::Conversion& conversion,
                                asset::Loader& loader) const override {
        if (conversion.extension != ".mdx" && conversion.extension != ".mdl") {
            return Format::convert(file, conversion, loader);
        }
        const Result<mdx::Model> records =
            mdx::read_model(file.bytes, file.name, loader.warnings());
        DIORAMA_TRY(records);
        return convert_model({*records, file, loader}, conversion);
    }

    Result<> export_scene(const vfs::File& file, const asset::Conversion& conversion,
                          asset::Loader& loader, model::Scene& scene) const override {
        const Result<mdx::Model> records =
            mdx::read_model(file.bytes, file.name, loader.warnings());
        DIORAMA_TRY(records);
        return export_model({*records, file, loader}, conversion, scene);
    }
};

class TableFormat final : public asset::Format {
public:
    bool sniff(core::ByteView bytes) const override { return is_slk(bytes); }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        const Result<Table> table = Table::read(file.bytes, file.name, loader.warnings());
        DIORAMA_TRY(table);
        describe_table(*table, description);
        return {};
    }
};

} // namespace

const asset::Format& model_format() {
    static const ModelFormat format;
    return format;
}

const asset::Format& table_format() {
    static const TableFormat format;
    return format;
}

} // namespace diorama::warcraft
