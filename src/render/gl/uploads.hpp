// The driver's copies of textures, and of each view's own data.
#pragma once

#include "frame/sprite_trimmer.hpp"
#include "render/gl/shaders.hpp"

#include <unordered_map>

namespace diorama::render {

/// A texture is uploaded on first use, and freed once its owner is gone.
class Uploads {
public:
    explicit Uploads(const Driver& driver);

    /// Call it before a frame, since a new object may have the address of a dead one.
    void free_unowned();

    /// Uploads the view's bones and loose vertices; its sprites follow those as two triangles each.
    /// Fails when the bones are more than a texture holds.
    Result<> load(const View& view);

    void bind(const Sampler& sampler, TextureUnit unit);
    void bind_loose_vertices() const;

private:
    struct UploadedTexture {
        std::weak_ptr<const Texture> owner;
        Object texture;
    };

    /// Leaves the texture bound. Levels that are larger than the driver takes are left out.
    Object upload(std::span<const Image> levels) const;

    int largest_texture_;
    std::unordered_map<const Texture*, UploadedTexture> textures_;
    std::vector<Object> samplers_; ///< By the wrap in U, that in V, and the filter.
    Object white_;
    Object bones_{Object::Kind::texture};
    Object loose_array_{Object::Kind::vertex_array};
    Object loose_buffer_{Object::Kind::buffer};
    frame::SpriteTrimmer trimmer_;
    std::vector<Sprite> sprites_;
    std::vector<float> bone_rows_;
    std::vector<LooseVertex> loose_;
};

} // namespace diorama::render
