#include "warcraft/formats.hpp"

#include "warcraft/describe.hpp"
#include "warcraft/format/read.hpp"
#include "warcraft/play/model.hpp"

namespace diorama::warcraft {
namespace {

class ModelFormat final : public stage::Format {
public:
    bool sniff(core::ByteView bytes) const override {
        return mdx::is_mdx(bytes) || mdx::is_mdl(bytes);
    }

    Result<> describe(const vfs::File& file, stage::Loader& loader,
                      Json& description) const override {
        const Result<mdx::Model> records =
            mdx::read_model(file.bytes, file.name, loader.warnings());
        if (!records) {
            return records.error();
        }
        // Building it finds what is odd about it.
        const Building building{*records, file, loader};
        if (const auto built = build_model(building); !built) {
            return built.error();
        }
        describe_model(building, description);
        return {};
    }

    Result<std::shared_ptr<const stage::Asset>> load(const vfs::File& file,
                                                     stage::Loader& loader) const override {
        const Result<mdx::Model> records =
            mdx::read_model(file.bytes, file.name, loader.warnings());
        return records ? build_model({*records, file, loader}) : records.error();
    }
};

class TableFormat final : public stage::Format {
public:
    bool sniff(core::ByteView bytes) const override { return is_slk(bytes); }

    Result<> describe(const vfs::File& file, stage::Loader& loader,
                      Json& description) const override {
        const Result<Table> table = Table::read(file.bytes, file.name, loader.warnings());
        if (!table) {
            return table.error();
        }
        describe_table(*table, description);
        return {};
    }
};

} // namespace

const stage::Format& model_format() {
    static const ModelFormat format;
    return format;
}

const stage::Format& table_format() {
    static const TableFormat format;
    return format;
}

} // namespace diorama::warcraft
