#include "tools/convert.hpp"

#include "core/text.hpp"
#include "output/file.hpp"
#include "stage/conversion.hpp"
#include "tools/input.hpp"

namespace diorama::tools {

Result<> convert(const Request& request, const std::filesystem::path& output,
                 const Observer& observer) {
    if (std::error_code absent; std::filesystem::equivalent(request.input.file, output, absent)) {
        return core::caller_error("output-is-input", output.string(),
                                  "the output would overwrite an input");
    }
    const Result<std::unique_ptr<Opened>> opened = open_input(request);
    if (!opened) {
        return opened.error();
    }
    auto& [file, loader] = **opened;
    const Result<const stage::Format*> format = loader.format_of(file);
    const Result<core::Bytes> bytes =
        format ? (*format)->convert(file, {core::lower_case(output.extension().string())}, loader)
               : format.error();
    const Result<> fit =
        bytes ? report(loader.warnings().take(), request.input, observer) : bytes.error();
    return fit ? output::write_file(output, *bytes) : fit;
}

} // namespace diorama::tools
