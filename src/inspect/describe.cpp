#include "inspect/describe.hpp"

#include "api/input.hpp"
#include "core/json.hpp"
#include "core/try.hpp"

namespace diorama::inspect {

Result<> describe(const Request& request, const Observer& observer, Json& description) {
    const Result<std::unique_ptr<api::Opened>> opened = api::open_input(request, true);
    DIORAMA_TRY(opened);
    auto& [file, loader] = **opened;
    const Result<const asset::Format*> format = loader.format_of(file);
    DIORAMA_TRY(format);
    description = {{"file", core::to_utf8(file.name)},
                   {"layer", core::to_utf8(file.location.layer_name())},
                   {"format", nullptr},
                   {"version", nullptr}};
    DIORAMA_TRY((*format)->describe(file, loader, description));
    description.emplace("dependencies", Json::array());

    const std::vector<Diagnostic> warnings = loader.warnings().take();
    Json& diagnostics = description["diagnostics"] = Json::array();
    for (const Diagnostic& warning : warnings) {
        diagnostics.push_back(core::json_of(warning));
    }
    return api::report(warnings, request.input, observer);
}

} // namespace diorama::inspect
