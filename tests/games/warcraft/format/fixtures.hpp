// Model files for tests: MDX built byte by byte, without the writer, and MDL that uses every block.
#pragma once

#include "games/warcraft/format/read.hpp"
#include "support/check.hpp"

namespace diorama::warcraft::mdx::fixture {

using core::Bytes;
using core::tag;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The values end to end, as they are in memory. Bytes are spliced in.
template <class... T>
Bytes pack(const T&... values) {
    core::ByteWriter out;
    const auto put = [&]<class V>(const V& value) {
        if constexpr (std::same_as<V, Bytes>) {
            out.write_bytes(value);
        } else {
            out.write(value);
        }
    };
    (put(values), ...);
    return out.finish();
}

inline Bytes padded(std::string_view text, std::size_t width) {
    Bytes bytes(text.begin(), text.end());
    bytes.resize(width);
    return bytes;
}

/// A record that starts with its own size.
Bytes sized(const auto&... values) {
    const Bytes body = pack(values...);
    return pack(static_cast<int>(body.size() + 4), body);
}

Bytes chunk(std::string_view name, const auto& first, const auto&... values) {
    const Bytes body = pack(first, values...);
    return pack(tag(name), static_cast<int>(body.size()), body);
}

Bytes mdx_file(int version, const auto&... chunks) {
    return pack(tag("MDLX"), chunk("VERS", version), chunks...);
}

Bytes node(std::string_view name, const auto&... tracks) {
    return sized(padded(name, 80), 0, -1, 0, Bytes{}, tracks...);
}

/// A linear track with one key, at 100 ms.
Bytes one_key(std::string_view name, const auto& value) {
    return pack(tag(name), 1, 1, -1, 100, value);
}

/// One triangle. From version 900 it needs a level of detail, and may have tangents and a skin.
inline Bytes triangle(const Bytes& level_of_detail = {}, const Bytes& skin = {}) {
    return sized(tag("VRTX"), 3, glm::vec3{0}, glm::vec3{1, 0, 0}, glm::vec3{0, 1, 0}, tag("NRMS"),
                 0, tag("PTYP"), 1, 4, tag("PCNT"), 1, 3, tag("PVTX"), 3, Bytes{0, 0, 1, 0, 2, 0},
                 tag("GNDX"), 3, Bytes(3), tag("MTGC"), 1, 1, tag("MATS"), 1, 0, 7, 0, 0,
                 level_of_detail, Bytes(28), 0, skin, tag("UVAS"), 1, tag("UVBS"), 1,
                 glm::vec2{0.25F, 0.5F});
}

/// A light as versions before 1200 store it.
Bytes classic_light(const auto&... tracks) {
    return sized(node("Lamp"), 0, 10.0F, 20.0F, glm::vec3{1, 0.5F, 0}, 3.0F, glm::vec3{0, 0.5F, 1},
                 4.0F, tracks...);
}

struct Loaded {
    Model model;
    std::vector<Diagnostic> warnings;

    std::vector<std::string> codes() const { return test::codes(warnings); }
};

inline Loaded load(core::ByteView bytes) {
    core::Warnings warnings;
    Model model = test::must(read_model(bytes, "test.model", warnings));
    return {std::move(model), warnings.take()};
}

inline Loaded load(std::string_view text) {
    return load(core::as_bytes(text));
}

/// The model of a file that must give no warning.
Model load_clean(const auto& file) {
    Loaded loaded = load(file);
    EXPECT_THAT(loaded.codes(), IsEmpty());
    return std::move(loaded.model);
}

inline Diagnostic refusal(core::ByteView bytes) {
    core::Warnings warnings;
    return test::failure(read_model(bytes, "test.model", warnings));
}

inline Diagnostic refusal(std::string_view text) {
    return refusal(core::as_bytes(text));
}

/// Has every block and every track. A track's only key is at a time that no other track uses.
constexpr std::string_view rich_mdl = R"(Version { FormatVersion 1800, }
Model "Rich" { NumBones 1, BlendTime 150, AnimationFile "moves.mdx", }
Sequences 1 { Anim "Stand" { Interval { 0, 1000 }, NonLooping, } }
GlobalSequences 1 { Duration 500, }
Textures 1 { Bitmap { Image "a.blp", WrapWidth, } }
Materials 1 { Material { Layer { FilterMode Blend,
  TextureID 1 { 1: 0 } Alpha 1 { 2: 1 } EmissiveGain 1 { 3: 1 } FresnelColor 1 { 4: { 1, 2, 3 } }
  FresnelOpacity 1 { 5: 1 } FresnelTeamColor 1 { 6: 1 } } } }
TextureAnims 1 { TVertexAnim {
  Translation 1 { 7: { 1, 2, 3 } } Rotation 1 { 8: { 0, 0, 0, 1 } } Scaling 1 { 9: { 1, 2, 3 } } } }
Geoset { Vertices 3 { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 } } TVertices 1 { { 0, 1 } }
  Tangents 1 { { 1, 0, 0, 1 } } SkinWeights { 0, 0, 0, 0, 255, 0, 0, 0 }
  Faces 1 3 { Triangles { { 0, 1, 2 } } } Groups 1 1 { Matrices { 0 } } Anim { BoundsRadius 2 } }
GeosetAnim { Alpha 1 { 10: 1 } Color 1 { 11: { 1, 2, 3 } } GeosetId 0 }
Bone "Root" { Translation 1 { 12: { 1, 2, 3 } } Scaling 1 { 14: { 1, 2, 3 } }
  Rotation 1 { Hermite, 13: { 0, 0, 0, 1 }, InTan { 1, 0, 0, 0 }, OutTan { 0, 1, 0, 0 } } }
Light "Lamp" { AttenuationStart 1 { 15: 1 } AttenuationEnd 1 { 16: 1 } Color 1 { 17: { 1, 2, 3 } }
  Intensity 1 { 18: 1 } AmbColor 1 { 19: { 1, 2, 3 } } AmbIntensity 1 { 20: 1 }
  Visibility 1 { 21: 1 } ShadowCastingStart 1 { 22: 1 } ShadowCastingEnd 1 { 23: 1 }
  QuadraticFalloff 1 { 24: 1 } LinearFalloff 1 { 25: 1 } Damping 1 { 26: 1 } }
Helper "Help" { Parent 0 }
Attachment "Origin Ref" { Visibility 1 { 27: 1 } }
PivotPoints 1 { { 1, 2, 3 } }
ParticleEmitter "Models" { EmissionRate 1 { 28: 1 } Gravity 1 { 29: 1 } Longitude 1 { 30: 1 }
  Latitude 1 { 31: 1 } LifeSpan 1 { 32: 1 } InitVelocity 1 { 33: 1 } Visibility 1 { 34: 1 } }
ParticleEmitter2 "Sprites" { Speed 1 { 35: 1 } Variation 1 { 36: 1 } Latitude 1 { 37: 1 }
  Gravity 1 { 38: 1 } EmissionRate 1 { 39: 1 } Length 1 { 40: 1 } Width 1 { 41: 1 }
  Visibility 1 { 42: 1 } }
RibbonEmitter "Trail" { HeightAbove 1 { 43: 1 } HeightBelow 1 { 44: 1 } Alpha 1 { 45: 1 }
  Color 1 { 46: { 1, 2, 3 } } TextureSlot 1 { 47: 1 } Visibility 1 { 48: 1 } }
Camera "Eye" { Translation 1 { 49: { 1, 2, 3 } } Target { Translation 1 { 50: { 1, 2, 3 } } }
  Rotation 1 { 51: 1 } Visibility 1 { 52: 1 } FocusDistanceKeys 1 { 53: 1 }
  FocalLengthKeys 1 { 54: 1 } FStopKeys 1 { 55: 1 } }
ParticleEmitterPopcorn "Corn" { LifeSpan 1 { 56: 1 } EmissionRate 1 { 57: 1 } Speed 1 { 58: 1 }
  Color 1 { 59: { 1, 2, 3 } } Alpha 1 { 60: 1 } Visibility 1 { 61: 1 } Path "a.pkfx" }
EventObject "SNDxABCD" { EventTrack 2 { GlobalSeqId 0, 10, 20 } }
CollisionShape "Hit" { Cylinder, Vertices 2 { { 0, 0, 0 }, { 0, 0, 9 } } BoundsRadius 4 }
FaceFX "Face" { Path "a.facefx" }
BindPose { Matrices 1 { { 1, 0, 0, 0, 1, 0, 0, 0, 1, 4, 5, 6 } } }
Glider { GeosetId 0 }
)";

} // namespace diorama::warcraft::mdx::fixture
