#include "asset/document.hpp"

#include "asset/director.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

#include <fmt/core.h>

namespace diorama::asset {
namespace {

Diagnostic no_conversion(const vfs::File& file, std::string_view target) {
    return core::caller_error("unknown-output", file.name,
                              fmt::format("such a file cannot be converted to {}", target),
                              "`diorama convert --help` lists the conversions");
}

} // namespace

Result<Written> Document::write(std::string_view extension, const ConvertOptions& /*options*/) {
    return no_conversion(file_, fmt::format("\"{}\"", extension));
}

Result<> Document::to_model(const ConvertOptions& /*options*/, model::Model& /*model*/) {
    return no_conversion(file_, "a model");
}

Result<std::shared_ptr<const Asset>> Document::load() {
    return core::error("not-a-model", {file_.name}, "this file holds no model to play",
                       "`diorama info` says what it holds");
}

Result<std::unique_ptr<Director>> Document::direct(Stage& /*stage*/, const Request& /*request*/) {
    return nullptr;
}

Result<Description> description_of(Document& document) {
    const vfs::File& file = document.file();
    Description description{.file = core::to_utf8(file.name),
                            .layer = core::to_utf8(file.location.layer_name()),
                            .format = std::string{document.format()}};
    DIORAMA_TRY(document.describe(description));
    Dependencies dependencies{document.loader(), file.location};
    document.list_dependencies(dependencies);
    description.dependencies = dependencies.take();
    return description;
}

} // namespace diorama::asset
