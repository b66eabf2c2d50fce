// A frame's materials, as the plain ones that other programs know.
#pragma once

#include "diorama/material.hpp"
#include "model/model.hpp"

#include <map>
#include <span>

namespace diorama::sampling {

/// Whether a layer can be painted into the texture of the one below it.
bool can_flatten(const Material& below, const Material& above);

/// Adds materials and their textures to a model, each once.
class MaterialCache {
public:
    explicit MaterialCache(model::Model& model) : model_{model} {}

    /// For layers that can be flattened, from the lowest.
    std::size_t index_for(std::span<const Material> layers);

private:
    /// `make` is called when no texture has this key yet.
    template <class Make>
    std::optional<model::TextureUse> use(const Sampler& sampler, const std::string& key,
                                         const Make& make);
    std::optional<model::TextureUse> use(const Sampler& sampler);
    void add_further(const Material& material, model::Material& exported);

    model::Model& model_;
    std::map<std::string, std::size_t> textures_;
    std::map<std::string, std::size_t> known_materials_;
};

} // namespace diorama::sampling
