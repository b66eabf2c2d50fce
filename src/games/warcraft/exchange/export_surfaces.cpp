// The meshes, materials and pictures of an export.
#include "core/extensions.hpp"
#include "core/gamma.hpp"
#include "core/text.hpp"
#include "frame/meshes.hpp"
#include "games/warcraft/exchange/exporting.hpp"
#include "model/sample/material_cache.hpp"
#include "model/sample/shapes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

using enum model::Channel::Target;

constexpr std::size_t most_influences = 16;

/// MDX moves UVs and then turns and scales them about the middle. glTF moves them last.
model::UvTransform uv_transform_of(const Placing& placing) {
    return {core::to_glm(
                frame::uv_transform(placing.translation, placing.rotation, placing.scale).offset),
            -2 * std::atan2(placing.rotation.z, placing.rotation.w), placing.scale};
}

/// Layers that one glTF material can show, since the upper ones can be painted into the lowest.
struct Stack {
    const Layer* lowest = nullptr;
    std::vector<Material> looks;
};

class SurfaceExporter {
public:
    SurfaceExporter(Exporting& exporting, const Team& team, const Texture* skin)
        : exporting_{exporting}, playable_{exporting.playable}, records_{exporting.context.records},
          out_{exporting.out}, team_{team}, skin_{skin}, typical_{exporting.typical_moment()},
          is_carried_(records_.materials.size()), animations_(records_.geosets.size()) {
        for (std::size_t i = 0; i < records_.geoset_animations.size(); ++i) {
            if (const std::int32_t id = records_.geoset_animations[i].geoset;
                indexes(id, animations_)) {
                animations_[id] = std::move(exporting.properties.geoset_animations[i]);
            }
        }
    }

    void add_geoset(std::size_t index) {
        const Geoset& geoset = playable_.geosets.all()[index];
        const mdx::Geoset& record = records_.geosets[index];
        if (!geoset.never_drawn.empty()) {
            out_.losses.insert(fmt::format("a geoset that is never drawn: {}", geoset.never_drawn));
            return;
        }
        model::Extras extras = std::move(animations_[index]);
        extras[property::kind] = "GeosetAnim";
        extras[property::index] = static_cast<double>(index);
        extras[property::selection_group] = static_cast<double>(record.selection_group);
        extras[property::selection_flags] = static_cast<double>(record.selection_flags);
        const std::vector<Stack> stacks = stacks_of(*geoset.material);
        for (const Stack& stack : stacks) {
            const bool is_first = &stack == stacks.data();
            Material layout;
            // A sphere map is fixed as it looks from the front, where no layer needs the true UVs.
            if (stack.looks[0].uv_from == UvSource::sphere && (!is_first || stacks.size() == 1)) {
                layout.uv_from = UvSource::sphere;
            }
            model::Surface surface = sampling::surface_of(
                {&playable_.geosets.mesh(), geoset.first_index, geoset.index_count}, layout,
                [this](const Vertex& vertex) { return influences_of(vertex); });
            surface.material = material_for(geoset, record.material, stack, is_first,
                                            !surface.more_uv_sets.empty());
            add_node(is_first ? fmt::format("Geoset {}", index)
                              : fmt::format("Geoset {} layer {}", index,
                                            stack.lowest - geoset.material->layers.data()),
                     {std::move(surface)},
                     is_first ? extras : model::Extras{{property::kind, property::overlay_kind}});
            animate_showing(geoset, *stack.lowest);
        }
    }

    /// Blender keeps only the materials and pictures that a mesh uses, so one of no size uses those
    /// that no geoset shows as they are.
    void add_pictures() {
        std::vector<model::Surface> surfaces;
        const auto hold = [&](model::Material material) {
            surfaces.push_back({out_.materials.size(), {{}, {}, {}}, {0, 1, 2}});
            out_.materials.push_back(std::move(material));
        };
        for (std::size_t i = 0; i < records_.materials.size(); ++i) {
            if (!is_carried_[i]) {
                hold({.name = fmt::format("Material {}", i), .extras = properties_of_material(i)});
            }
        }
        for (std::int32_t id = 0; id < std::ssize(records_.textures); ++id) {
            const Texture* file = playable_.materials.texture(id)->file.get();
            if (file != nullptr && records_.textures[id].replaceable_id == 0) {
                const std::string name = core::to_utf8(core::stem_of(file->name));
                hold({.name = "Picture " + name,
                      .base = model::TextureUse{picture_for(*file, name)},
                      .alpha = model::Alpha::blend,
                      .extras = {{property::bitmap, static_cast<double>(id)}}});
            }
        }
        if (!surfaces.empty()) {
            add_node("Pictures", std::move(surfaces), {{property::kind, property::pictures_kind}});
            out_.nodes.back().skin.reset();
        }
        out_.textures = std::move(painted_.textures);
    }

private:
    Material look_of(const Layer& layer) const {
        Material look = playable_.materials.at(layer, typical_, team_, false);
        if (skin_ != nullptr && layer.texture.at(typical_) == playable_.main_texture) {
            look.base.texture = skin_;
        }
        if (layer.alpha.animated() && !layer.alpha.values().empty()) {
            look.color.a = std::max(look.color.a, std::ranges::max(layer.alpha.values()));
        }
        return look;
    }

    std::vector<Stack> stacks_of(const LayeredMaterial& material) const {
        std::vector<Stack> stacks;
        for (const Layer& layer : material.layers) {
            const Material look = look_of(layer);
            if (stacks.empty() || layer.alpha.animated() || layer.texture_animation ||
                stacks.back().lowest->alpha.animated() || stacks.back().lowest->texture_animation ||
                stacks.back().looks[0].color.a <= least_alpha ||
                !sampling::can_flatten(stacks.back().looks[0], look)) {
                stacks.push_back({&layer});
            }
            stacks.back().looks.push_back(look);
        }
        return stacks;
    }

    model::Extras properties_of_material(std::size_t id) {
        is_carried_[id] = true;
        model::Extras extras = exporting_.properties.materials[id];
        extras[property::index] = static_cast<double>(id);
        return extras;
    }

    std::size_t picture_for(const Texture& file, const std::string& name) {
        std::vector<model::Texture>& all = painted_.textures;
        const auto [place, is_new] = raw_pictures_.try_emplace(&file);
        if (is_new) {
            place->second =
                std::ranges::find_if(all,
                                     [&](const model::Texture& one) {
                                         return one.image.width == file.levels[0].width &&
                                                one.image.pixels == file.levels[0].pixels;
                                     }) -
                all.begin();
        }
        if (place->second == all.size()) {
            all.push_back({.name = name, .image = file.levels[0]});
        }
        return place->second;
    }

    /// A geoset that has a colour or fades has a material of its own.
    std::size_t material_for(const Geoset& geoset, std::size_t id, const Stack& stack,
                             bool is_first, bool has_second_uvs) {
        const Layer& layer = *stack.lowest;
        const bool is_tinted = geoset.color.animated() || geoset.alpha.animated() ||
                               geoset.color.at({}) != glm::vec3{1} || geoset.alpha.at({}) != 1;
        const auto [place, is_new] = materials_.try_emplace(
            {&layer, is_tinted ? &geoset : nullptr, has_second_uvs}, out_.materials.size());
        if (!is_new) {
            return place->second;
        }
        const std::size_t look = cache_.index_for(stack.looks);
        model::Material& material = out_.materials.emplace_back(painted_.materials[look]);
        material.name =
            fmt::format("{} {}", painted_.textures[material.base->texture].name, place->second);
        material.adds = false; // Its properties say so.
        material.emission *= std::max(stack.looks[0].emissive_gain, 0.0F);
        material.base->uv_set =
            has_second_uvs && layer.constant.uv_from == UvSource::second ? 1 : 0;
        if (is_first) {
            material.extras = properties_of_material(id);
            material.extras[property::shown] =
                hash_of(painted_.textures[material.base->texture].image);
        }
        animate_color(geoset, layer, place->second);
        if (layer.texture_animation) {
            animate_uvs(records_.texture_animations[*layer.texture_animation], place->second);
        }
        return place->second;
    }

    void animate_color(const Geoset& geoset, const Layer& layer, std::size_t index) {
        model::Material& material = out_.materials[index];
        const bool fades = material.alpha != model::Alpha::opaque;
        // A program that cannot animate a material draws it at its strongest.
        material.color = {glm::clamp(geoset.color.at(typical_), 0.0F, 1.0F),
                          !fades ? 1
                          : geoset.alpha.animated()
                              ? material.color.a
                              : std::clamp(material.color.a * geoset.alpha.at({}), 0.0F, 1.0F)};
        const glm::vec4 rest{core::to_linear(material.color), material.color.a};
        exporting_.animate(index, rest, [&](ChannelMaker maker) {
            maker.follow(geoset.color);
            if (fades) {
                maker.follow(geoset.alpha).follow(layer.alpha);
            }
            return maker.make(color, [&](const Moment& moment) {
                const float alpha =
                    std::min(geoset.alpha.at(moment), 1.0F) * layer.alpha.at(moment);
                return glm::clamp(
                    glm::vec4{core::to_linear(geoset.color.at(moment)), fades ? alpha : 1}, 0.0F,
                    1.0F);
            });
        });
    }

    void animate_uvs(const mdx::TransformTracks& tracks, std::size_t material) {
        const TransformCurves curves{tracks, exporting_.context};
        out_.materials[material].base->transform = uv_transform_of(curves.at(typical_));
        for (const auto target : {uv_offset, uv_rotation, uv_scale}) {
            const auto part_at = [&](const Moment& moment) {
                const auto [offset, radians, stretch] = uv_transform_of(curves.at(moment));
                return target == uv_rotation
                           ? glm::vec4{radians, 0, 0, 0}
                           : glm::vec4{target == uv_offset ? offset : stretch, 0, 0};
            };
            exporting_.animate(material, part_at(typical_), [&](ChannelMaker maker) {
                return maker.follow(curves).make(target, part_at);
            });
        }
    }

    /// Of the last node.
    void animate_showing(const Geoset& geoset, const Layer& layer) {
        const auto shows = [&](const Moment& moment) {
            const float alpha = std::min(geoset.alpha.at(moment), 1.0F) * layer.alpha.at(moment);
            return glm::vec4{alpha > least_alpha && alpha >= layer.constant.alpha_cutoff ? 1 : 0, 0,
                             0, 0};
        };
        out_.nodes.back().is_hidden = shows(typical_).x == 0;
        exporting_.animate(out_.nodes.size() - 1, shows(typical_), [&](ChannelMaker maker) {
            return maker.follow(geoset.alpha).follow(layer.alpha).make(visibility, shows);
        });
    }

    void add_node(const std::string& name, std::vector<model::Surface> surfaces,
                  model::Extras extras) {
        out_.nodes.push_back(
            {.name = name, .mesh = out_.meshes.size(), .skin = 0, .extras = std::move(extras)});
        out_.meshes.push_back({name, std::move(surfaces)});
    }

    sampling::Influences influences_of(const Vertex& vertex) {
        const std::size_t joints = playable_.skeleton.size();
        std::map<std::size_t, float> weights;
        for (std::size_t k = 0; k < vertex.bones.size(); ++k) {
            if (vertex.weights[k] > 0 && vertex.bones[k] < joints) {
                weights[first_joint + vertex.bones[k]] += vertex.weights[k];
            } else if (vertex.weights[k] > 0) {
                const std::span group = playable_.geosets.large_groups()[vertex.bones[k] - joints];
                if (group.size() > most_influences) {
                    out_.losses.insert(
                        fmt::format("the bones of a vertex after its first {}", most_influences));
                }
                for (const std::uint32_t node :
                     group.first(std::min(group.size(), most_influences))) {
                    weights[first_joint + node] += 1;
                }
            }
        }
        if (weights.empty()) {
            weights[unmoved_joint()] = 1;
        }
        return sampling::influences_from(weights);
    }

    /// For the vertices that no bone holds.
    std::size_t unmoved_joint() {
        if (!unmoved_joint_) {
            unmoved_joint_ = out_.nodes.size();
            out_.skins[0].joints.push_back({out_.nodes.size()});
            out_.nodes.push_back({.name = "Root", .parent = 0});
        }
        return *unmoved_joint_;
    }

    Exporting& exporting_;
    const Model& playable_;
    const mdx::Model& records_;
    model::Model& out_;
    const Team& team_;
    const Texture* skin_;
    Moment typical_;
    model::Model painted_; ///< Of which only the textures stay.
    sampling::MaterialCache cache_{painted_};
    std::map<std::tuple<const Layer*, const Geoset*, bool>, std::size_t> materials_;
    std::map<const Texture*, std::size_t> raw_pictures_;
    std::vector<bool> is_carried_;          ///< By material.
    std::vector<model::Extras> animations_; ///< By geoset.
    std::optional<std::size_t> unmoved_joint_;
};

} // namespace

void export_surfaces(Exporting& exporting, const Team& team, const Texture* skin) {
    SurfaceExporter exporter{exporting, team, skin};
    for (std::size_t i = 0; i < exporting.context.records.geosets.size(); ++i) {
        exporter.add_geoset(i);
    }
    exporter.add_pictures();
}

} // namespace diorama::warcraft
