// The layout of every record: its fields in MDX order, with their track tags and MDL keywords.
// The MDX reader, the MDX writer and the MDL reader all walk these descriptions.
#pragma once

#include "games/warcraft/format/visitor.hpp"

namespace diorama::warcraft::mdx {

void animated(auto& v, const TrackName& name, auto& property) {
    v.field(name, property.value);
    v.track(name, property.track);
}

void counted(auto& v, auto& list) {
    auto count = static_cast<std::uint32_t>(list.size());
    v.stored(count);
    v.elements(list, count);
}

void tagged(auto& v, core::Tag tag, auto& list) {
    v.marker(tag);
    counted(v, list);
}

void describe(auto& v, Is<Extent> auto& extent) {
    v.field("BoundsRadius", extent.radius);
    v.field("MinimumExtent", extent.minimum);
    v.field("MaximumExtent", extent.maximum);
}

/// The MODL chunk.
void describe(auto& v, Is<Model> auto& model) {
    v.text("Name", model.name, name_width);
    v.text("AnimationFile", model.animation_file, path_width);
    describe(v, model.extent);
    v.field("BlendTime", model.blend_time_ms);
}

void describe(auto& v, Is<Sequence> auto& sequence) {
    v.text("Name", sequence.name, name_width);
    v.stored(sequence.start_ms);
    v.stored(sequence.end_ms);
    v.field("MoveSpeed", sequence.move_speed);
    v.stored(sequence.flags);
    v.field("Rarity", sequence.rarity);
    v.field("SyncPoint", sequence.sync_point);
    describe(v, sequence.extent);
}

void describe(auto& v, Is<Texture> auto& texture) {
    v.field("ReplaceableId", texture.replaceable_id);
    v.text("Image", texture.path, path_width);
    v.stored(texture.flags);
}

void describe(auto& v, Is<LayerTexture> auto& texture) {
    v.stored(texture.id.value);
    v.stored(texture.slot);
    v.inline_track(core::tag("KMTF"), texture.id.track);
}

/// Before version 1100 the layer must have exactly one texture.
void describe(auto& v, Is<Layer> auto& layer) {
    const bool has_list = v.version >= version::texture_lists;
    v.stored(layer.filter);
    v.stored(layer.flags);
    animated(v, {"KMTF", "TextureID"}, has_list ? layer.unused_texture_id : layer.textures[0].id);
    v.field("TVertexAnimId", layer.texture_animation);
    v.field("CoordId", layer.uv_set);
    animated(v, {"KMTA", "Alpha"}, layer.alpha);
    if (v.version >= version::reforged) {
        animated(v, {"KMTE", "EmissiveGain"}, layer.emissive_gain);
    }
    if (v.version >= version::fresnel) {
        animated(v, {"KFC3", "FresnelColor"}, layer.fresnel_color);
        animated(v, {"KFCA", "FresnelOpacity"}, layer.fresnel_opacity);
        animated(v, {"KFTC", "FresnelTeamColor"}, layer.fresnel_team_color);
    }
    if (has_list) {
        v.field("ShaderTypeId", layer.shader);
        counted(v, layer.textures);
    }
}

inline bool names_material_shaders(std::uint32_t file_version) {
    return file_version >= version::reforged && file_version < version::texture_lists;
}

void describe(auto& v, Is<Material> auto& material) {
    v.field("PriorityPlane", material.priority_plane);
    v.stored(material.flags);
    if (names_material_shaders(v.version)) {
        v.text("Shader", material.shader, name_width);
    }
    tagged(v, core::tag("LAYS"), material.layers);
}

/// A texture animation.
void describe(auto& v, Is<TransformTracks> auto& tracks) {
    v.track({"KTAT", "Translation"}, tracks.translation);
    v.track({"KTAR", "Rotation"}, tracks.rotation);
    v.track({"KTAS", "Scaling"}, tracks.scale);
}

void describe(auto& v, Is<std::vector<glm::vec2>> auto& uv_set) {
    tagged(v, core::tag("UVBS"), uv_set);
}

void describe(auto& v, Is<Geoset> auto& geoset) {
    tagged(v, core::tag("VRTX"), geoset.positions);
    tagged(v, core::tag("NRMS"), geoset.normals);
    tagged(v, core::tag("PTYP"), geoset.face_types);
    tagged(v, core::tag("PCNT"), geoset.face_counts);
    tagged(v, core::tag("PVTX"), geoset.indices);
    tagged(v, core::tag("GNDX"), geoset.vertex_groups);
    tagged(v, core::tag("MTGC"), geoset.group_sizes);
    tagged(v, core::tag("MATS"), geoset.group_nodes);
    v.field("MaterialID", geoset.material);
    v.field("SelectionGroup", geoset.selection_group);
    v.field("SelectionFlags", geoset.selection_flags);
    if (v.version >= version::reforged) {
        v.field("LevelOfDetail", geoset.level_of_detail);
        v.text("Name", geoset.level_of_detail_name, name_width);
    }
    describe(v, geoset.extent);
    counted(v, geoset.sequence_extents);
    if (v.version >= version::reforged) {
        if (v.optional_marker(core::tag("TANG"), geoset.lists_tangents, !geoset.tangents.empty())) {
            counted(v, geoset.tangents);
        }
        if (v.optional_marker(core::tag("SKIN"), geoset.lists_skin, !geoset.skin.empty())) {
            v.skin(geoset);
        }
    }
    tagged(v, core::tag("UVAS"), geoset.uv_sets);
}

void describe(auto& v, Is<GeosetAnimation> auto& animation) {
    animated(v, {"KGAO", "Alpha"}, animation.alpha);
    v.stored(animation.flags);
    animated(v, {"KGAC", "Color", Channels::bgr}, animation.color);
    v.field("GeosetId", animation.geoset);
}

void describe(auto& v, Is<Node> auto& node) {
    v.text("Name", node.name, name_width);
    v.field("ObjectId", node.object_id);
    v.field("Parent", node.parent_id);
    v.stored(node.flags);
    v.track({"KGTR", "Translation"}, node.tracks.translation);
    v.track({"KGRT", "Rotation"}, node.tracks.rotation);
    v.track({"KGSC", "Scaling"}, node.tracks.scale);
}

void describe(auto& v, Is<Bone> auto& bone) {
    v.stored(bone.node);
    v.field("GeosetId", bone.geoset);
    v.field("GeosetAnimId", bone.geoset_animation);
}

void describe(auto& v, Is<Light> auto& light) {
    v.stored(light.node);
    v.stored(light.type);
    if (v.version >= version::shadow_range) {
        v.stored(light.casts_shadow);
    }
    animated(v, {"KLAS", "AttenuationStart"}, light.attenuation_start);
    animated(v, {"KLAE", "AttenuationEnd"}, light.attenuation_end);
    animated(v, {"KLAC", "Color", Channels::bgr}, light.color);
    animated(v, {"KLAI", "Intensity"}, light.intensity);
    animated(v, {"KLBC", "AmbColor", Channels::bgr}, light.ambient_color);
    animated(v, {"KLBI", "AmbIntensity"}, light.ambient_intensity);
    if (v.version >= version::shadow_intensity) {
        v.field("ShadowIntensity", light.shadow_intensity);
    }
    if (v.version >= version::shadow_range) {
        animated(v, {"KLSS", "ShadowCastingStart"}, light.shadow_start);
        animated(v, {"KLSE", "ShadowCastingEnd"}, light.shadow_end);
    }
    if (v.version >= version::light_falloff) {
        animated(v, {"KLQF", "QuadraticFalloff"}, light.quadratic_falloff);
        animated(v, {"KLLF", "LinearFalloff"}, light.linear_falloff);
        animated(v, {"KLDA", "Damping"}, light.damping);
    }
    v.track({"KLAV", "Visibility"}, light.visibility);
}

void describe(auto& v, Is<Attachment> auto& attachment) {
    v.stored(attachment.node);
    v.text("Path", attachment.path, path_width);
    v.field("AttachmentID", attachment.attachment_id);
    v.track({"KATV", "Visibility"}, attachment.visibility);
}

void describe(auto& v, Is<ModelEmitter> auto& emitter) {
    v.stored(emitter.node);
    animated(v, {"KPEE", "EmissionRate"}, emitter.rate);
    animated(v, {"KPEG", "Gravity"}, emitter.gravity);
    animated(v, {"KPLN", "Longitude"}, emitter.longitude);
    animated(v, {"KPLT", "Latitude"}, emitter.latitude);
    v.text("Path", emitter.path, path_width);
    animated(v, {"KPEL", "LifeSpan"}, emitter.life_s);
    animated(v, {"KPES", "InitVelocity"}, emitter.speed);
    v.track({"KPEV", "Visibility"}, emitter.visibility);
}

void describe(auto& v, Is<ParticleEmitter> auto& emitter) {
    v.stored(emitter.node);
    animated(v, {"KP2S", "Speed"}, emitter.speed);
    animated(v, {"KP2R", "Variation"}, emitter.variation);
    animated(v, {"KP2L", "Latitude"}, emitter.latitude_degrees);
    animated(v, {"KP2G", "Gravity"}, emitter.gravity);
    v.field("LifeSpan", emitter.life_s);
    animated(v, {"KP2E", "EmissionRate"}, emitter.rate);
    animated(v, {"KP2N", "Length"}, emitter.length);
    animated(v, {"KP2W", "Width"}, emitter.width);
    v.stored(emitter.filter);
    v.field("Rows", emitter.rows);
    v.field("Columns", emitter.columns);
    v.stored(emitter.parts);
    v.field("TailLength", emitter.tail_length);
    v.field("Time", emitter.middle_time);
    v.stored(emitter.colors);
    v.field("Alpha", emitter.alphas);
    v.field("ParticleScaling", emitter.sizes);
    v.field("LifeSpanUVAnim", emitter.head_life);
    v.field("DecayUVAnim", emitter.head_decay);
    v.field("TailUVAnim", emitter.tail_life);
    v.field("TailDecayUVAnim", emitter.tail_decay);
    v.field("TextureID", emitter.texture);
    v.stored(emitter.squirt);
    v.field("PriorityPlane", emitter.priority_plane);
    v.field("ReplaceableId", emitter.replaceable_id);
    v.track({"KP2V", "Visibility"}, emitter.visibility);
}

void describe(auto& v, Is<RibbonEmitter> auto& ribbon) {
    v.stored(ribbon.node);
    animated(v, {"KRHA", "HeightAbove"}, ribbon.height_above);
    animated(v, {"KRHB", "HeightBelow"}, ribbon.height_below);
    animated(v, {"KRAL", "Alpha"}, ribbon.alpha);
    animated(v, {"KRCO", "Color", Channels::bgr}, ribbon.color);
    v.field("LifeSpan", ribbon.life_s);
    animated(v, {"KRTX", "TextureSlot"}, ribbon.cell);
    v.field("EmissionRate", ribbon.rate);
    v.field("Rows", ribbon.rows);
    v.field("Columns", ribbon.columns);
    v.field("MaterialID", ribbon.material);
    v.field("Gravity", ribbon.gravity);
    v.track({"KRVS", "Visibility"}, ribbon.visibility);
}

void describe(auto& v, Is<PopcornEmitter> auto& emitter) {
    v.stored(emitter.node);
    animated(v, {"KPPL", "LifeSpan"}, emitter.life);
    animated(v, {"KPPE", "EmissionRate"}, emitter.rate);
    animated(v, {"KPPS", "Speed"}, emitter.speed);
    animated(v, {"KPPC", "Color"}, emitter.color);
    animated(v, {"KPPA", "Alpha"}, emitter.alpha);
    v.field("ReplaceableId", emitter.replaceable_id);
    v.text("Path", emitter.path, path_width);
    v.text("AnimVisibilityGuide", emitter.visibility_guide, path_width);
    v.track({"KPPV", "Visibility"}, emitter.visibility);
}

void describe(auto& v, Is<EventObject> auto& event) {
    v.stored(event.node);
    if (v.optional_marker(core::tag("KEVT"), event.lists_keys, !event.times_ms.empty())) {
        auto count = static_cast<std::uint32_t>(event.times_ms.size());
        v.stored(count);
        v.stored(event.global_sequence);
        v.elements(event.times_ms, count);
    }
}

void describe(auto& v, Is<Camera> auto& camera) {
    v.text("Name", camera.name, name_width);
    v.field("Position", camera.eye);
    v.field("FieldOfView", camera.field_of_view);
    v.field("FarClip", camera.far_clip);
    v.field("NearClip", camera.near_clip);
    v.stored(camera.target);
    if (v.version >= version::lens_tracks) {
        v.track({"IDUF", "FocusDistanceKeys"}, camera.focus_distance);
        v.track({"ELAF", "FocalLengthKeys"}, camera.focal_length);
        v.track({"PTSF", "FStopKeys"}, camera.f_stop);
        v.track({"KCVS", "Visibility"}, camera.visibility);
    }
    v.track({"KCTR", "Translation"}, camera.eye_offset);
    v.track({"KCRL", "Rotation"}, camera.roll);
    v.track({"KTTR", "TargetTranslation"}, camera.target_offset);
}

void describe(auto& v, Is<CollisionShape> auto& collision) {
    v.stored(collision.node);
    v.stored(collision.shape);
    v.stored(collision.points[0]);
    if (collision.shape != Shape::sphere) {
        v.stored(collision.points[1]);
    }
    if (collision.shape == Shape::sphere || collision.shape == Shape::cylinder) {
        v.stored(collision.radius);
    }
}

void describe(auto& v, Is<FaceEffect> auto& effect) {
    v.text("Name", effect.target, name_width);
    v.text("Path", effect.path, path_width);
}

constexpr core::Tag file_tag = core::tag("MDLX");
constexpr core::Tag version_tag = core::tag("VERS");
constexpr core::Tag model_tag = core::tag("MODL");
constexpr core::Tag picking_tag = core::tag("DILG");

/// Chunks that the game knows and that have no records here.
inline constexpr std::array opaque_tags = {picking_tag, core::tag("SNDS"), core::tag("SNEM")};

/// Calls `visit(tag, list, first_version)` for each chunk of records, in the game's order.
void for_each_list(Is<Model> auto& model, auto&& visit) {
    visit(core::tag("SEQS"), model.sequences, version::classic);
    visit(core::tag("GLBS"), model.global_sequences_ms, version::classic);
    visit(core::tag("MTLS"), model.materials, version::classic);
    visit(core::tag("TEXS"), model.textures, version::classic);
    visit(core::tag("TXAN"), model.texture_animations, version::classic);
    visit(core::tag("GEOS"), model.geosets, version::classic);
    visit(core::tag("GEOA"), model.geoset_animations, version::classic);
    visit(core::tag("BONE"), model.bones, version::classic);
    visit(core::tag("LITE"), model.lights, version::classic);
    visit(core::tag("HELP"), model.helpers, version::classic);
    visit(core::tag("ATCH"), model.attachments, version::classic);
    visit(core::tag("PIVT"), model.pivots, version::classic);
    visit(core::tag("PREM"), model.model_emitters, version::classic);
    visit(core::tag("PRE2"), model.particle_emitters, version::classic);
    visit(core::tag("CORN"), model.popcorn_emitters, version::reforged);
    visit(core::tag("RIBB"), model.ribbon_emitters, version::classic);
    visit(core::tag("CAMS"), model.cameras, version::classic);
    visit(core::tag("EVTS"), model.events, version::classic);
    visit(core::tag("CLID"), model.collision_shapes, version::classic);
    visit(core::tag("FAFX"), model.face_effects, version::reforged);
    visit(core::tag("BPOS"), model.bind_poses, version::reforged);
}

} // namespace diorama::warcraft::mdx
