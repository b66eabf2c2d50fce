#include "asset/director.hpp"

#include "core/diagnostics.hpp"

namespace diorama::asset {

Result<> Director::execute(std::string_view /*statements*/) {
    return core::caller_error("not-a-map", model().file, "only a map runs scripts");
}

Result<> Director::save(const std::filesystem::path& /*file*/) const {
    return cannot_save(model().file);
}

Diagnostic cannot_save(std::string_view file) {
    return core::caller_error("not-a-map", file, "only a map is saved and restored",
                              "a model's state follows from --time alone");
}

} // namespace diorama::asset
