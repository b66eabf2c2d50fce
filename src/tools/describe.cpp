#include "tools/describe.hpp"

#include "tools/input.hpp"
#include "tools/json.hpp"

namespace diorama::tools {

Result<> describe(const Request& request, const Observer& observer, Json& description) {
    const Result<std::unique_ptr<Opened>> opened = open_input(request, true);
    if (!opened) {
        return opened.error();
    }
    auto& [file, loader] = **opened;
    const Result<const stage::Format*> format = loader.format_of(file);
    if (!format) {
        return format.error();
    }
    description = {{"file", core::to_utf8(file.name)},
                   {"layer", core::to_utf8(file.location.layer_name())},
                   {"format", nullptr},
                   {"version", nullptr}};
    if (Result<> described = (*format)->describe(file, loader, description); !described) {
        return described;
    }
    description.emplace("dependencies", Json::array());

    const std::vector<Diagnostic> warnings = loader.warnings().take();
    Json& diagnostics = description["diagnostics"] = Json::array();
    for (const Diagnostic& warning : warnings) {
        diagnostics.push_back(json_of(warning));
    }
    return report(warnings, request.input, observer);
}

} // namespace diorama::tools
