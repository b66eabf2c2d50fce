#include "render/uploads.hpp"

#include "render/buffers.hpp"

#include <epoxy/gl.h>

namespace diorama::render {
namespace {

/// Leaves the texture bound. Levels larger than the driver takes are left out.
GLuint upload(std::span<const Image> levels) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    GLuint id = 0;
    glGenTextures(1, &id);
    glBindTexture(GL_TEXTURE_2D, id);
    GLint count = 0;
    for (const Image& level : levels) {
        if (std::max(level.width, level.height) <= largest) {
            glTexImage2D(GL_TEXTURE_2D, count++, GL_RGBA8, level.width, level.height, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, level.pixels.data());
        }
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, std::max(count - 1, 0));
    return id;
}

} // namespace

Uploads::Uploads() {
    glGenSamplers(samplers_.size(), samplers_.data());
    for (std::size_t i = 0; i < samplers_.size(); ++i) {
        glSamplerParameteri(samplers_[i], GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(samplers_[i], GL_TEXTURE_WRAP_S,
                            i % 2 == 1 ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        glSamplerParameteri(samplers_[i], GL_TEXTURE_WRAP_T,
                            i / 2 == 1 ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    white_ = upload(std::array{Image{1, 1, {255, 255, 255, 255}}});

    glActiveTexture(GL_TEXTURE0 + bone_unit);
    glGenTextures(1, &bones_);
    glBindTexture(GL_TEXTURE_2D, bones_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

    glGenVertexArrays(1, &loose_array_);
    glGenBuffers(1, &loose_buffer_);
    glBindVertexArray(loose_array_);
    glBindBuffer(GL_ARRAY_BUFFER, loose_buffer_);
    describe_floats(position, 3, sizeof(LooseVertex), offsetof(LooseVertex, position));
    describe_floats(uvs, 2, sizeof(LooseVertex), offsetof(LooseVertex, uv));
    describe_floats(color, 4, sizeof(LooseVertex), offsetof(LooseVertex, color));
}

void Uploads::free_unowned() {
    std::erase_if(textures_, [](const auto& entry) {
        const bool gone = entry.second.owner.expired();
        glDeleteTextures(gone ? 1 : 0, &entry.second.id);
        return gone;
    });
}

void Uploads::load(const View& view) {
    const auto count = static_cast<GLsizei>(view.bones.size());
    const GLsizei rows = count / bones_per_row;
    const GLsizei rest = count % bones_per_row;
    glActiveTexture(GL_TEXTURE0 + bone_unit);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 4 * bones_per_row, rows + 1, 0, GL_RGBA, GL_FLOAT,
                 nullptr);
    if (count > 0) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 4 * bones_per_row, rows, GL_RGBA, GL_FLOAT,
                        view.bones.data());
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, 4 * rest, 1, GL_RGBA, GL_FLOAT,
                        view.bones.data() + (count - rest));
    }

    loose_ = view.vertices;
    for (const Sprite& sprite : view.sprites) {
        const std::array<LooseVertex, 6> corners = triangles_of(sprite);
        loose_.insert(loose_.end(), corners.begin(), corners.end());
    }
    stream(loose_buffer_, loose_);
}

void Uploads::bind(const Sampler& sampler, TextureUnit unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindSampler(unit, samplers_[(sampler.repeat_u ? 1 : 0) + (sampler.repeat_v ? 2 : 0)]);
    if (sampler.texture == nullptr) {
        glBindTexture(GL_TEXTURE_2D, white_);
    } else if (const auto found = textures_.find(sampler.texture); found != textures_.end()) {
        glBindTexture(GL_TEXTURE_2D, found->second.id);
    } else {
        textures_[sampler.texture] = {sampler.texture->weak_from_this(),
                                      upload(sampler.texture->levels)};
    }
}

void Uploads::bind_loose_vertices() const {
    glBindVertexArray(loose_array_);
}

} // namespace diorama::render
