// Every mesh in one pair of buffers, so that parts of different meshes go out in one draw call.
#pragma once

#include "diorama/frame.hpp"

#include <unordered_map>

namespace diorama::render {

/// Its objects go with the context. A mesh is uploaded on first use, and its room is used again
/// once its owner is gone.
class MeshPool {
public:
    MeshPool();

    /// Call it before a frame, since a new mesh may have the address of a dead one.
    void free_unowned();

    /// Uploads the view's copies, and those of its meshes that are new.
    void load(const View& view);
    void draw(const View& view, const MeshRange& range);

private:
    /// A buffer that is handed out from its start, in elements.
    struct Arena {
        unsigned buffer = 0;
        std::size_t used = 0;
        std::size_t capacity = 0;
    };
    struct Resident {
        std::weak_ptr<const Mesh> owner;
        std::size_t first_index = 0;
    };

    void make_room(const View& view);
    void upload(const Mesh& mesh);

    unsigned vertex_array_ = 0;
    unsigned copies_ = 0;
    Arena vertices_;
    Arena indices_;
    std::unordered_map<const Mesh*, Resident> residents_;

    // Kept for their memory.
    std::vector<int> counts_;
    std::vector<const void*> offsets_;
};

} // namespace diorama::render
