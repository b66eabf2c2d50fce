#include "tools/describe.hpp"

#include "api/formats.hpp"
#include "stage/loader.hpp"
#include "tools/input.hpp"
#include "tools/json.hpp"

namespace diorama::tools {

Result<> describe(const Request& request, const Observer& observer, Json& description) {
    const InputRequest& input = request.input;
    const Result<Files> files = mount_data(input);
    if (!files) {
        return files.error();
    }
    vfs::FileSystem system = files->system();
    const Result<vfs::Location> location =
        input.member.empty() ? system.locate(input.file) : system.open(input.file, input.member);
    const Result<vfs::File> file = location ? system.read(*location) : location.error();

    stage::Loader loader{system, api::formats(), request.play.stage};
    const Result<const stage::Format*> format = file ? loader.format_of(*file) : file.error();
    if (!format) {
        return format.error();
    }
    description = {{"file", core::to_utf8(file->name)},
                   {"layer", core::to_utf8(location->layer_name())},
                   {"format", nullptr},
                   {"version", nullptr}};
    if (Result<> described = (*format)->describe(*file, loader, description); !described) {
        return described;
    }
    description.emplace("dependencies", Json::array());

    const std::vector<Diagnostic> warnings = loader.warnings().take();
    Json& diagnostics = description["diagnostics"] = Json::array();
    for (const Diagnostic& warning : warnings) {
        diagnostics.push_back(json_of(warning));
    }
    return report(warnings, input, observer);
}

} // namespace diorama::tools
