// The records that nothing refers to, and their removal.
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/format/walk.hpp"

#include <fmt/core.h>

namespace diorama::warcraft {
namespace {

using References = std::vector<std::int32_t*>;

References to_materials(mdx::Model& model) {
    References found;
    for (mdx::Geoset& geoset : model.geosets) {
        found.push_back(&geoset.material);
    }
    for (mdx::RibbonEmitter& ribbon : model.ribbon_emitters) {
        found.push_back(&ribbon.material);
    }
    return found;
}

References to_textures(mdx::Model& model) {
    References found;
    for (mdx::Material& material : model.materials) {
        for (mdx::Layer& layer : material.layers) {
            for (mdx::LayerTexture& texture : layer.textures) {
                found.push_back(&texture.id.value);
                for (std::int32_t& id :
                     texture.id.track ? texture.id.track->values : std::span<std::int32_t>{}) {
                    found.push_back(&id);
                }
            }
        }
    }
    for (mdx::ParticleEmitter& emitter : model.particle_emitters) {
        found.push_back(&emitter.texture);
    }
    return found;
}

References to_texture_animations(mdx::Model& model) {
    References found;
    for (mdx::Material& material : model.materials) {
        for (mdx::Layer& layer : material.layers) {
            found.push_back(&layer.texture_animation);
        }
    }
    return found;
}

References to_global_sequences(mdx::Model& model) {
    References found;
    mdx::for_each_track(model, [&](const Subject&, std::string_view, auto& track) {
        found.push_back(&track->global_sequence);
    });
    for (mdx::EventObject& event : model.events) {
        found.push_back(&event.global_sequence);
    }
    return found;
}

/// A reference that led nowhere still does.
template <class R>
void prune(std::vector<R>& list, const References& references, const char* noun,
           const char* message, Findings& done) {
    std::vector<std::int32_t> new_ids(list.size(), mdx::no_id);
    for (const std::int32_t* id : references) {
        if (indexes(*id, list)) {
            new_ids[*id] = 0;
        }
    }
    std::vector<R> kept;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (new_ids[i] == mdx::no_id) {
            done.add("record-unused", mdx::subject(noun, i), message);
        } else {
            new_ids[i] = static_cast<std::int32_t>(kept.size());
            kept.push_back(std::move(list[i]));
        }
    }
    for (std::int32_t* id : references) {
        *id = indexes(*id, list) ? new_ids[*id] : *id;
    }
    list = std::move(kept);
}

/// In this order, so that what only an unused material uses goes too.
void prune_all(mdx::Model& model, const char* message, Findings& done) {
    prune(model.materials, to_materials(model), "material", message, done);
    prune(model.textures, to_textures(model), "texture", message, done);
    prune(model.texture_animations, to_texture_animations(model), "texture animation", message,
          done);
    prune(model.global_sequences_ms, to_global_sequences(model), "global sequence", message, done);
}

} // namespace

void remove_unused(mdx::Model& model, Findings& done) {
    prune_all(model, "removed it", done);
}

void check_unused(const mdx::Model& model, Findings& findings) {
    mdx::Model copy = model;
    prune_all(copy, "nothing uses it", findings);
}

} // namespace diorama::warcraft
