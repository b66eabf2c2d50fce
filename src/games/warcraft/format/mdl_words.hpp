// The words by which MDL text spells flags and modes, for its reader and its writer.
#pragma once

#include "games/warcraft/format/records.hpp"

namespace diorama::warcraft::mdx::words {

/// Of two words for one bit, the first is written.
struct Flag {
    std::string_view keyword;
    std::uint32_t bit = 0;
};

constexpr auto sequence_flags = std::to_array<Flag>({{"NonLooping", Sequence::plays_once}});
constexpr auto texture_flags =
    std::to_array<Flag>({{"WrapWidth", Texture::repeat_u}, {"WrapHeight", Texture::repeat_v}});
constexpr auto layer_flags =
    std::to_array<Flag>({{"Unshaded", Layer::unshaded},
                         {"SphereEnvMap", Layer::sphere_map},
                         {"WrapWidth", Layer::repeat_u},
                         {"WrapHeight", Layer::repeat_v},
                         {"TwoSided", Layer::two_sided},
                         {"Unfogged", Layer::unfogged},
                         {"NoDepthTest", Layer::no_depth_test},
                         {"NoDepthSet", Layer::no_depth_write},
                         {"Unlit", Layer::unlit},
                         {"BackFacesForShadows", Layer::back_faces_for_shadows},
                         {"AmbientOcclusion", Layer::ambient_occlusion}});
constexpr auto material_flags = std::to_array<Flag>({{"ConstantColor", Material::constant_color},
                                                     {"TwoSided", Material::two_sided},
                                                     {"SortPrimsNearZ", Material::sort_near_z},
                                                     {"SortPrimsFarZ", Material::sort_far_z},
                                                     {"SortPrimitives", Material::sort_far_z},
                                                     {"FullResolution", Material::full_resolution},
                                                     {"Unfogged", 0}});
constexpr auto geoset_flags = std::to_array<Flag>({{"Unselectable", Geoset::unselectable}});
constexpr auto geoset_animation_flags =
    std::to_array<Flag>({{"DropShadow", GeosetAnimation::drop_shadow}});
/// Within `DontInherit { }`, or joined to that word.
constexpr auto own_parts = std::to_array<Flag>({{"Translation", Node::own_translation},
                                                {"Rotation", Node::own_rotation},
                                                {"Scaling", Node::own_scale}});
constexpr auto own_flags = std::to_array<Flag>({{"DontInheritTranslation", Node::own_translation},
                                                {"DontInheritRotation", Node::own_rotation},
                                                {"DontInheritScaling", Node::own_scale}});
constexpr auto node_flags = std::to_array<Flag>({{"Billboarded", Node::billboard},
                                                 {"BillboardedLockX", Node::billboard_lock_x},
                                                 {"BillboardedLockY", Node::billboard_lock_y},
                                                 {"BillboardedLockZ", Node::billboard_lock_z},
                                                 {"CameraAnchored", Node::camera_anchored}});
constexpr auto model_emitter_flags = std::to_array<Flag>(
    {{"EmitterUsesMDL", ModelEmitter::uses_model}, {"EmitterUsesTGA", ModelEmitter::uses_image}});
constexpr auto particle_flags =
    std::to_array<Flag>({{"Unshaded", ParticleEmitter::unshaded},
                         {"SortPrimsFarZ", ParticleEmitter::sort_far_z},
                         {"SortPrimitives", ParticleEmitter::sort_far_z},
                         {"LineEmitter", ParticleEmitter::line_emitter},
                         {"Unfogged", ParticleEmitter::unfogged},
                         {"ModelSpace", ParticleEmitter::model_space},
                         {"XYQuad", ParticleEmitter::xy_quad}});
constexpr auto popcorn_flags =
    std::to_array<Flag>({{"Unshaded", PopcornEmitter::unshaded},
                         {"SortPrimsFarZ", PopcornEmitter::sort_far_z},
                         {"SortPrimitives", PopcornEmitter::sort_far_z},
                         {"Unfogged", PopcornEmitter::unfogged},
                         {"PopcornScaling", PopcornEmitter::scales_with_node}});

/// Each of these is in the order of its enumeration.
using Word = std::string_view;
constexpr auto interpolations = std::to_array<Word>({"DontInterp", "Linear", "Hermite", "Bezier"});
constexpr auto filters = std::to_array<Word>(
    {"None", "Transparent", "Blend", "Additive", "AddAlpha", "Modulate", "Modulate2x"});
constexpr auto slots =
    std::to_array<Word>({"TextureID", "NormalTextureID", "ORMTextureID", "EmissiveTextureID",
                         "TeamColorTextureID", "ReflectionsTextureID"});
constexpr auto primitives =
    std::to_array<Word>({"Points", "Lines", "LineLoop", "LineStrip", "Triangles", "TriangleStrip",
                         "TriangleFan", "Quads", "QuadStrip", "Polygons"});
constexpr auto light_types = std::to_array<Word>({"Omnidirectional", "Directional", "Ambient"});
constexpr auto particle_filters =
    std::to_array<Word>({"Blend", "Additive", "Modulate", "Modulate2x", "AlphaKey"});
constexpr auto particle_parts = std::to_array<Word>({"Head", "Tail", "Both"});
constexpr auto shapes = std::to_array<Word>({"Box", "Plane", "Sphere", "Cylinder"});

constexpr auto shaders =
    std::to_array<std::pair<Word, Shader>>({{"Shader_SD_Legacy", Shader::sd},
                                            {Material::hd_shader, Shader::hd},
                                            {"Shader_SD_FixedFunction", Shader::sd_on_hd},
                                            {"Shader_HD_Crystal", Shader::crystal}});

} // namespace diorama::warcraft::mdx::words
