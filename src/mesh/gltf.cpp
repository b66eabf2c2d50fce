// What is read from a glTF's JSON without Assimp.
#include "mesh/materials.hpp"

#include "core/text.hpp"

#include <nlohmann/json.hpp>

namespace diorama::mesh {

void apply_emissive_strength(core::ByteView gltf, Kind kind, model::Model& model) {
    using Json = nlohmann::json;
    constexpr std::size_t glb_header = 20;
    if (kind == Kind::glb) {
        // Assimp has checked the header. The JSON chunk's length is the fourth word.
        const std::size_t length = core::ByteReader{gltf}.read<std::array<std::uint32_t, 4>>()[3];
        gltf = gltf.subspan(glb_header, std::min(length, gltf.size() - glb_header));
    }
    const std::string text = core::decode_text(gltf);
    if (text.find("emissiveStrength") == std::string::npos) {
        return;
    }
    const Json root = Json::parse(text, nullptr, false);
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
        const Json::json_pointer place{
            "/materials/" + std::to_string(i) +
            "/extensions/KHR_materials_emissive_strength/emissiveStrength"};
        if (root.contains(place) && root[place].is_number()) {
            model.materials[i].emission *=
                static_cast<float>(core::confine(root[place].get<double>(), 0.0, 1e9));
        }
    }
}

} // namespace diorama::mesh
