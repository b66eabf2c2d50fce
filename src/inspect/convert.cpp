// A file in another format, chosen by the output's extension.
#include "diorama/convert.hpp"

#include "api/input.hpp"
#include "asset/omissions.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "model/gltf/write.hpp"
#include "output/file.hpp"

namespace diorama {
namespace {

Result<core::Bytes> converted(asset::Document& document, const std::string& extension,
                              const ConvertOptions& options) {
    if (extension != ".glb" && extension != ".gltf") {
        return document.write(extension, options);
    }
    const std::string& name = document.file().name;
    model::Model model;
    DIORAMA_TRY(document.to_model(options, model));
    for (const std::string& loss : model.losses) {
        document.loader().warnings().add(asset::dropped(name, loss));
    }
    // A joint's number has 16 bits there.
    if (!model.clips.empty() && model.nodes.size() > UINT16_MAX) {
        return core::error("not-convertible", {name}, "it needs more joints than glTF can number");
    }
    return gltf::encode_gltf(model, extension == ".glb");
}

} // namespace

Result<> convert_file(const Request& request, const std::filesystem::path& output,
                      const ConvertOptions& options, const Observer& observer) {
    const Result<api::Parsed> file = api::parse_input(request, observer);
    DIORAMA_TRY(file);
    const Result<core::Bytes> bytes =
        converted(*file->document, core::lower_case(core::text_of(output.extension())), options);
    DIORAMA_TRY(bytes);
    DIORAMA_TRY(api::report(file->loader->warnings().take(), request.input, observer));
    return output::write_file({output, output::Gate{file->loader->files()}}, *bytes);
}

} // namespace diorama
