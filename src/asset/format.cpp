#include "asset/format.hpp"

#include "asset/conversion.hpp"
#include "asset/loader.hpp"

#include <fmt/core.h>

namespace diorama::asset {
namespace {

Diagnostic no_such_conversion(const vfs::File& file, const Conversion& conversion) {
    return core::caller_error(
        "unknown-output", file.name,
        fmt::format("such a file cannot be converted to \"{}\"", conversion.extension),
        "`diorama convert --help` lists the conversions");
}

} // namespace

Result<std::shared_ptr<const Asset>> Format::load(const vfs::File& file, Loader& /*loader*/) const {
    return core::error("not-a-model", {file.name}, "this file holds no model to play",
                       "`diorama info` says what it holds");
}

Result<core::Bytes> Format::convert(const vfs::File& file, const Conversion& conversion,
                                    Loader& /*loader*/) const {
    return no_such_conversion(file, conversion);
}

Result<> Format::export_scene(const vfs::File& file, const Conversion& conversion,
                              Loader& /*loader*/, model::Scene& /*scene*/) const {
    return no_such_conversion(file, conversion);
}

} // namespace diorama::asset
