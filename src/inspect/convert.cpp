#include "inspect/convert.hpp"

#include "api/input.hpp"
#include "asset/omissions.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "model/gltf/write.hpp"
#include "output/file.hpp"

namespace diorama::inspect {
namespace {

Result<core::Bytes> converted(const vfs::File& file, const asset::Conversion& conversion,
                              asset::Loader& loader) {
    const Result<const asset::Format*> format = loader.format_of(file);
    DIORAMA_TRY(format);
    if (conversion.extension != ".glb" && conversion.extension != ".gltf") {
        return (*format)->convert(file, conversion, loader);
    }
    model::Scene scene;
    DIORAMA_TRY((*format)->export_scene(file, conversion, loader, scene));
    for (const std::string& loss : scene.losses) {
        loader.warnings().add(asset::dropped(file.name, loss));
    }
    // A joint's number has 16 bits there.
    if (!scene.clips.empty() && scene.nodes.size() > UINT16_MAX) {
        return core::error("not-convertible", {file.name},
                           "it needs more joints than glTF can number");
    }
    return gltf::encode_gltf(scene, conversion.extension == ".glb");
}

} // namespace

Result<> convert(const Request& request, asset::Conversion conversion,
                 const std::filesystem::path& output, const Observer& observer) {
    const Result<std::unique_ptr<api::Opened>> opened = api::open_input(request);
    DIORAMA_TRY(opened);
    auto& [file, loader] = **opened;
    conversion.extension = core::lower_case(output.extension().string());
    const Result<core::Bytes> bytes = converted(file, conversion, loader);
    DIORAMA_TRY(bytes);
    DIORAMA_TRY(api::report(loader.warnings().take(), request.input, observer));
    return output::write_file({output, output::Gate{loader.files()}}, *bytes);
}

} // namespace diorama::inspect
