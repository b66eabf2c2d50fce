// The driver's copies of textures, and of each view's own data.
#pragma once

#include "diorama/frame.hpp"
#include "render/programs.hpp"

#include <unordered_map>

namespace diorama::render {

/// Its objects go with the context. A texture is uploaded on first use, and freed once its
/// owner is gone.
class Uploads {
public:
    Uploads();

    /// Call it before a frame, since a new object may have the address of a dead one.
    void free_unowned();

    /// Uploads the view's bones and loose vertices; its sprites follow those as two triangles each.
    void load(const View& view);

    void bind(const Sampler& sampler, TextureUnit unit);
    void bind_loose_vertices() const;

private:
    struct UploadedTexture {
        std::weak_ptr<const Texture> owner;
        unsigned id = 0;
    };

    std::unordered_map<const Texture*, UploadedTexture> textures_;
    std::array<unsigned, 4> samplers_{}; ///< By repeat in U, plus two for repeat in V.
    unsigned white_ = 0;
    unsigned bones_ = 0;
    unsigned loose_array_ = 0;
    unsigned loose_buffer_ = 0;
    std::vector<LooseVertex> loose_;
};

} // namespace diorama::render
