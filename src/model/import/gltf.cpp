// What is read from a glTF's JSON without Assimp.
#include "model/import/materials.hpp"

#include "core/text.hpp"

#include <nlohmann/json.hpp>

namespace diorama::importing {

void apply_emissive_strength(core::ByteView gltf, Kind kind, model::Model& model) {
    using Json = nlohmann::json;
    if (kind == Kind::glb) {
        // Its header has three words, and the JSON chunk's has its length and its tag.
        core::ByteReader reader{gltf};
        const std::size_t length = reader.read<std::array<std::uint32_t, 5>>()[3];
        gltf = reader.take(std::min(length, reader.remaining()));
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
                static_cast<float>(core::clamp_finite(root[place].get<double>(), 0.0, 1e9));
        }
    }
}

} // namespace diorama::importing
