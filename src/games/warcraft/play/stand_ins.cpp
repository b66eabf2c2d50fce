#include "games/warcraft/play/stand_ins.hpp"

#include "asset/document.hpp"
#include "asset/loader.hpp"
#include "core/wav.hpp"
#include "frame/textures.hpp"
#include "games/warcraft/play/materials.hpp"
#include "vfs/layer.hpp"

#include <fmt/core.h>

namespace diorama::warcraft {
namespace {

using namespace std::chrono_literals;

/// A model that squirts once. With no texture named, its particles are soft spots.
std::shared_ptr<const asset::Asset> squirt_model(const std::string& name, int count,
                                                 std::string_view fields, asset::Loader& loader) {
    return loader.cached<asset::Asset>("stand-in " + name, [&] {
        const std::string text = fmt::format(
            R"(Version {{ FormatVersion 800, }}
               Sequences 1 {{ Anim "Birth" {{ Interval {{ 0, 600 }}, NonLooping, }} }}
               PivotPoints 1 {{ {{ 0, 0, 0 }}, }}
               ParticleEmitter2 "{}" {{ ObjectId 0, Unshaded, Squirt, Additive, Head, Time 0.3,
                   EmissionRate 1 {{ DontInterp, 0: {}, }} Alpha {{ 255, 255, 0 }}, {} }})",
            name, count, fields);
        const core::ByteView bytes = core::as_bytes(text);
        const vfs::Location nowhere{vfs::memory_layer("stand-ins", {}), name};
        return *(*loader.open(vfs::File{nowhere, name, {bytes.begin(), bytes.end()}}))->load();
    });
}

core::Bytes blip_wav() {
    constexpr std::uint32_t rate = 22'050;
    constexpr std::uint32_t count = rate / 8;
    core::ByteWriter samples;
    for (std::uint32_t i = 0; i < count; ++i) {
        const float seconds = static_cast<float>(i) / rate;
        samples.write(static_cast<std::int16_t>(12'000 * std::exp(-40 * seconds) *
                                                std::sin(2 * core::pi * 660 * seconds)));
    }
    return core::mono_wav(rate, 16, samples.finish());
}

std::shared_ptr<const effects::DecalLook> blot(glm::vec2 squeeze, float half_size,
                                               glm::vec3 color) {
    const auto painter = [&](glm::vec2 at) {
        const float ragged = 1.1F + 0.1F * std::sin(7 * std::atan2(at.y, at.x));
        return glm::vec4{glm::vec3{1}, 4 * frame::soft_spot(at * squeeze * ragged)};
    };
    auto look = std::make_shared<effects::DecalLook>();
    look->texture = frame::make_texture("stand-in", frame::paint(64, 64, painter));
    look->material = material_for(mdx::FilterMode::blend);
    look->material.base.texture = look->texture.get();
    look->material.lit = false;
    look->source = source_for("decal", mdx::FilterMode::blend);
    look->half_size = half_size;
    look->phases = {{2s, {color, 0.85F}, {color, 0.85F}}, {2s, {color, 0.85F}, {color, 0}}};
    return look;
}

} // namespace

std::shared_ptr<const asset::Asset> stand_in_burst(asset::Loader& loader) {
    return squirt_model(
        "burst", 40,
        R"(static Speed 110, static Variation 0.6, static Latitude 100, static Gravity 120,
                           LifeSpan 0.6, ParticleScaling { 9, 7, 2 },
                           SegmentColor { Color { 0.8, 1, 1 }, Color { 0.2, 0.6, 1 }, Color { 0, 0.2, 1 }, })",
        loader);
}

std::shared_ptr<const asset::Asset> stand_in_ripple(asset::Loader& loader) {
    return squirt_model("ripple", 2,
                        R"(LifeSpan 0.35, ParticleScaling { 6, 22, 34 },
                           SegmentColor { Color { 1, 1, 1 }, Color { 1, 0.8, 0.4 }, Color { 1, 0.5, 0 }, })",
                        loader);
}

std::shared_ptr<const Sound> stand_in_sound() {
    static const auto blip = std::make_shared<const Sound>(Sound{"stand-in", blip_wav()});
    return blip;
}

std::shared_ptr<const effects::DecalLook> stand_in_decal(std::string_view family) {
    static const auto blood = blot({1, 1}, 30, {0.55F, 0.05F, 0.05F});
    static const auto print = blot({1.8F, 1}, 14, {0.1F, 0.08F, 0.06F});
    static const auto scorch = blot({1, 1}, 90, {0.07F, 0.06F, 0.06F});
    return family == "FPT" ? print : family == "UBR" ? scorch : blood;
}

} // namespace diorama::warcraft
