#include "render/gl/uploads.hpp"

#include "core/diagnostics.hpp"
#include "render/gl/buffers.hpp"
#include "render/gl/opengl.hpp"

#include <fmt/core.h>

namespace diorama::render {
namespace {

constexpr std::array<GLint, 3> wraps{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};

std::size_t number_of(const Sampler& sampler) {
    const auto wrap = [](bool repeat, bool mirror) { return !repeat ? 0U : mirror ? 2U : 1U; };
    const std::size_t filter = sampler.nearest ? 1 : 0;
    return (filter * wraps.size() + wrap(sampler.repeat_v, sampler.mirror_v)) * wraps.size() +
           wrap(sampler.repeat_u, sampler.mirror_u);
}

} // namespace

Object Uploads::upload(std::span<const Image> levels) const {
    Object texture{Object::Kind::texture};
    glBindTexture(GL_TEXTURE_2D, texture.id());
    GLint count = 0;
    for (const Image& level : levels) {
        if (std::max(level.width, level.height) <= largest_texture_) {
            glTexImage2D(GL_TEXTURE_2D, count++, GL_RGBA8, level.width, level.height, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, level.pixels.data());
        }
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, std::max(count - 1, 0));
    return texture;
}

Uploads::Uploads(const Driver& driver)
    : largest_texture_{driver.largest_texture},
      white_{upload(std::array{Image{1, 1, {255, 255, 255, 255}}})} {
    for (const GLint filter : {GL_LINEAR, GL_NEAREST}) {
        for (const GLint wrap_v : wraps) {
            for (const GLint wrap_u : wraps) {
                const GLuint id = samplers_.emplace_back(Object::Kind::sampler).id();
                glSamplerParameteri(id, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
                glSamplerParameteri(id, GL_TEXTURE_MAG_FILTER, filter);
                glSamplerParameteri(id, GL_TEXTURE_WRAP_S, wrap_u);
                glSamplerParameteri(id, GL_TEXTURE_WRAP_T, wrap_v);
            }
        }
    }
    glBindTexture(GL_TEXTURE_2D, bones_.id());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

    glBindVertexArray(loose_array_.id());
    glBindBuffer(GL_ARRAY_BUFFER, loose_buffer_.id());
    describe_floats(position, 3, sizeof(LooseVertex), offsetof(LooseVertex, position));
    describe_floats(uvs, 2, sizeof(LooseVertex), offsetof(LooseVertex, uv));
    describe_floats(color, 4, sizeof(LooseVertex), offsetof(LooseVertex, color));
}

void Uploads::free_unowned() {
    std::erase_if(textures_, [](const auto& entry) { return entry.second.owner.expired(); });
    trimmer_.free_unowned();
}

Result<> Uploads::load(const View& view) {
    const auto count = static_cast<GLsizei>(view.bones.size());
    const GLsizei rows = count / bones_per_row;
    if (rows >= largest_texture_) {
        return core::machine_error("opengl", {},
                                   fmt::format("the view has {} bones, and the driver takes {}",
                                               count, largest_texture_ * bones_per_row - 1),
                                   "show fewer models at once");
    }
    glActiveTexture(GL_TEXTURE0 + bone_unit);
    glBindSampler(bone_unit, 0);
    glBindTexture(GL_TEXTURE_2D, bones_.id());
    bone_rows_.resize(std::size_t{12} * bones_per_row * (rows + 1));
    float* next = bone_rows_.data();
    for (const Mat4& bone : view.bones) {
#pragma GCC unroll 12
        for (std::size_t i = 0; i < 12; ++i) {
            *next++ = bone.elements[4 * (i % 4) + i / 4];
        }
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3 * bones_per_row, rows + 1, 0, GL_RGBA, GL_FLOAT,
                 bone_rows_.data());

    trimmer_.trim(view, sprites_);
    loose_ = view.vertices;
    for (const Sprite& sprite : sprites_) {
        const std::array<LooseVertex, 6> corners = triangles_of(sprite);
        loose_.insert(loose_.end(), corners.begin(), corners.end());
    }
    stream(loose_buffer_.id(), loose_);
    return {};
}

void Uploads::bind(const Sampler& sampler, TextureUnit unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindSampler(unit, samplers_[number_of(sampler)].id());
    if (sampler.texture == nullptr) {
        glBindTexture(GL_TEXTURE_2D, white_.id());
    } else if (const auto found = textures_.find(sampler.texture); found != textures_.end()) {
        glBindTexture(GL_TEXTURE_2D, found->second.texture.id());
    } else {
        textures_.emplace(sampler.texture, UploadedTexture{sampler.texture->weak_from_this(),
                                                           upload(sampler.texture->levels)});
    }
}

void Uploads::bind_loose_vertices() const {
    glBindVertexArray(loose_array_.id());
}

} // namespace diorama::render
