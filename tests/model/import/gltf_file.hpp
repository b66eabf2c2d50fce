// Putting a small GLB together.
#pragma once

#include "meshes.hpp"

#include <nlohmann/json.hpp>

namespace diorama::importing {

using Json = nlohmann::json;

/// It starts as one node, whose mesh is a square of 40 units that faces +Z, upright in its texture.
struct Gltf {
    Gltf() {
        primitive()["attributes"] = {
            {"POSITION", add<float>({-20, -20, 0, 20, -20, 0, 20, 20, 0, -20, 20, 0}, 3)},
            {"TEXCOORD_0", add<float>({0, 1, 1, 1, 1, 0, 0, 0}, 2)}};
        primitive()["indices"] = add<std::uint16_t>({0, 1, 2, 0, 2, 3}, 1);
    }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    Json& material() { return json["materials"][0]; }
    Json& base() { return material()["pbrMetallicRoughness"]["baseColorTexture"]; }

    std::size_t view(const std::string& bytes) {
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", bytes.size()}});
        data += bytes;
        data.resize((data.size() + 3) / 4 * 4);
        return json["bufferViews"].size() - 1;
    }

    /// An accessor whose elements have `width` numbers.
    template <class T>
    std::size_t add(const std::vector<T>& numbers, std::size_t width, bool normalized = false) {
        const int whole = 5120 + (sizeof(T) == 2 ? 2 : 0) + (std::is_signed_v<T> ? 0 : 1);
        const std::size_t in_view = view(bytes_of(numbers));
        json["accessors"].push_back({{"bufferView", in_view},
                                     {"componentType", std::is_floating_point_v<T> ? 5126 : whole},
                                     {"normalized", normalized},
                                     {"count", numbers.size() / width},
                                     {"type", width == 1    ? "SCALAR"
                                              : width == 16 ? "MAT4"
                                                            : fmt::format("VEC{}", width)}});
        return json["accessors"].size() - 1;
    }

    /// A reference to a new texture, whose texels are squares.
    Json texture(int width, const std::vector<test::Rgba>& texels) {
        const std::size_t in_view = view(test::png(width, texels));
        json["images"].push_back({{"bufferView", in_view}, {"mimeType", "image/png"}});
        json["textures"].push_back({{"source", json["images"].size() - 1}, {"sampler", 0}});
        return {{"index", json["textures"].size() - 1}};
    }

    /// Adds a channel to the first animation.
    void animate(int node, const std::string& path, const std::string& interpolation,
                 const std::vector<float>& seconds, const std::vector<float>& values) {
        const Json sampler{{"input", add(seconds, 1)},
                           {"output", add(values, path == "rotation" ? 4 : 3)},
                           {"interpolation", interpolation}};
        Json& animation = json["animations"][0];
        animation["channels"].push_back({{"sampler", animation["samplers"].size()},
                                         {"target", {{"node", node}, {"path", path}}}});
        animation["samplers"].push_back(sampler);
    }

    /// Its top edge follows the node "Hand", which is on "Arm" and rests 20 units up.
    void rig() {
        json["nodes"] = Json::parse(R"([{"mesh":0,"skin":0,"translation":[500,0,0]},
            {"name":"Arm","children":[2]},{"name":"Hand","translation":[0,20,0]}])");
        json["scenes"][0]["nodes"] = {0, 1};
        json["skins"][0] = {
            {"joints", {1, 2}},
            {"inverseBindMatrices", add<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,   0, 1,
                                                1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -20, 0, 1},
                                               16)}};
        primitive()["attributes"]["JOINTS_0"] =
            add<std::uint8_t>({0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4);
        primitive()["attributes"]["WEIGHTS_0"] =
            add<std::uint8_t>({255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}, 4, true);
    }

    std::string glb() const {
        Json whole = json;
        whole["buffers"][0]["byteLength"] = data.size();
        std::string text = whole.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t value) {
            return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
        };
        return "glTF" + word(2) + word(28 + text.size() + data.size()) + word(text.size()) +
               "JSON" + text + word(data.size()) + std::string{"BIN\0", 4} + data;
    }

    Json json = Json::parse(R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
        "nodes":[{"mesh":0}],"meshes":[{"primitives":[{"material":0}]}],"materials":[{}],
        "samplers":[{"magFilter":9728}]})");
    std::string data;
};

} // namespace diorama::importing
