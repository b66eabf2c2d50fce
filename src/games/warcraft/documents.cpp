#include "games/warcraft/documents.hpp"

#include "core/listing.hpp"
#include "core/try.hpp"
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/convert.hpp"
#include "games/warcraft/describe.hpp"
#include "games/warcraft/exchange/export.hpp"
#include "games/warcraft/format/read.hpp"
#include "games/warcraft/format/walk.hpp"
#include "games/warcraft/format/write.hpp"
#include "games/warcraft/play/limits.hpp"
#include "games/warcraft/play/model.hpp"

#include <algorithm>

namespace diorama::warcraft {
namespace {

/// The model with the names of its parts in UTF-8, if the user has said what they are in. Paths
/// stay as they are, since an archive may know a file by their bytes alone.
std::optional<mdx::Model> with_names_decoded(const mdx::Model& stored,
                                             const core::CodePage& code_page) {
    if (!code_page.is_given()) {
        return std::nullopt;
    }
    mdx::Model model = stored;
    std::vector<std::string*> names{&model.name.value};
    mdx::for_each_record(model, [&](const Subject&, auto& record) {
        if constexpr (requires { record.name; }) {
            names.push_back(&record.name.value);
        } else if (mdx::Node* node = mdx::node_in(record)) {
            names.push_back(&node->name.value);
        }
    });
    // A short name can be valid UTF-8 by chance, so one that is not speaks for all.
    if (std::ranges::all_of(
            names, [&](const std::string* name) { return code_page.to_utf8(*name) == *name; })) {
        return std::nullopt;
    }
    for (std::string* name : names) {
        *name = code_page.decode(*name);
    }
    return model;
}

class ModelDocument final : public asset::Document {
public:
    ModelDocument(vfs::File file, asset::Loader& loader, mdx::Model records)
        : Document{std::move(file), loader}, records_{std::move(records)},
          decoded_{with_names_decoded(records_, loader.files().code_page())} {}

    std::string_view format() const override { return is_binary() ? "mdx" : "mdl"; }

    Result<> describe(Description& description) override {
        DIORAMA_TRY(loader().asset(*this)); // Building it finds what is odd about it.
        describe_model(context(), description);
        return {};
    }

    void list_dependencies(asset::Dependencies& dependencies) override {
        list_files(context(), dependencies);
    }

    asset::Outline outline() const override { return outline_of(context()); }

    void check(Findings& findings) override {
        Findings all;
        for (const auto check_part :
             {check_surfaces, check_geosets, check_nodes, check_tracks, check_unused}) {
            check_part(shown(), all);
        }
        check_playing(context(), all);
        const bool is_portrait = loader().files().conventions().is_accessory(file().location.path);
        for (const auto& [code, subject, message] : all.all()) {
            if (!is_portrait || !core::is_among(code, "no-death no-origin no-stand")) {
                findings.add(code, subject, message);
            }
        }
    }

    asset::Repaired repair() override {
        asset::Repaired repaired;
        if (!check_limits(context())) {
            return repaired;
        }
        mdx::Model model = records_;
        const auto written = [&] {
            return is_binary() ? write_mdx(model) : write_mdl(model, mdx::Dialect::classic);
        };
        mend(model, as_stored(), repaired.changes);
        repaired.changed = written();
        clean_tracks(model, repaired.clean_ups);
        remove_unused(model, repaired.clean_ups);
        repaired.cleaned = written();
        return repaired;
    }

    core::Bytes reduce(float error) override {
        mdx::Model model = records_;
        Findings done;
        // Only a file that comes back byte for byte is known to have been understood.
        if (!is_binary() || !check_limits(context()) || write_mdx(model) != file().bytes) {
            return {};
        }
        if (error > 0) {
            thin_tracks(model, error, done);
        } else {
            clean_tracks(model, done);
            remove_unused(model, done);
        }
        return done.all().empty() ? core::Bytes{} : write_mdx(model);
    }

    Result<asset::Written> write(std::string_view extension,
                                 const ConvertOptions& options) override {
        if (extension != ".mdx" && extension != ".mdl") {
            return Document::write(extension, options);
        }
        return convert_model(as_stored(), extension, options);
    }

    Result<> to_model(const ConvertOptions& options, model::Model& model) override {
        const Result<mdx::Model> records = edited(context(), options.edits);
        DIORAMA_TRY(records);
        return export_model({*records, file(), loader()}, options, model);
    }

    Result<std::shared_ptr<const asset::Asset>> load() override { return build_model(context()); }

private:
    bool is_binary() const { return mdx::is_mdx(file().bytes); }
    const mdx::Model& shown() const { return decoded_ ? *decoded_ : records_; }
    LoadContext context() const { return {shown(), file(), loader()}; }
    /// For what is written back, whose names keep their bytes.
    LoadContext as_stored() const { return {records_, file(), loader()}; }

    mdx::Model records_;
    std::optional<mdx::Model> decoded_;
};

class TableDocument final : public asset::Document {
public:
    TableDocument(vfs::File file, asset::Loader& loader, Table table)
        : Document{std::move(file), loader}, table_{std::move(table)} {}

    std::string_view format() const override { return "slk"; }

    Result<> describe(Description& description) override {
        describe_table(table_, description);
        return {};
    }

private:
    Table table_;
};

} // namespace

Result<std::unique_ptr<asset::Document>> open_model(vfs::File file, asset::Loader& loader) {
    Result<mdx::Model> records = mdx::read_model(file.bytes, file.name, loader.warnings());
    DIORAMA_TRY(records);
    return std::make_unique<ModelDocument>(std::move(file), loader, *std::move(records));
}

Result<std::unique_ptr<asset::Document>> open_table(vfs::File file, asset::Loader& loader) {
    Result<Table> table = Table::read(core::as_bytes(file.text()), file.name, loader.warnings());
    DIORAMA_TRY(table);
    return std::make_unique<TableDocument>(std::move(file), loader, *std::move(table));
}

} // namespace diorama::warcraft
