// Owns one OpenGL object.
#pragma once

#include <utility>

namespace diorama::render {

/// Its context must be current when it is made and when it is destroyed.
class Object {
public:
    enum class Kind { buffer, framebuffer, program, renderbuffer, sampler, texture, vertex_array };

    explicit Object(Kind kind);
    Object(Object&& other) noexcept : kind_{other.kind_}, id_{std::exchange(other.id_, 0)} {}
    Object& operator=(Object&& other) noexcept {
        std::swap(kind_, other.kind_);
        std::swap(id_, other.id_);
        return *this;
    }
    ~Object();

    unsigned id() const { return id_; }

private:
    Kind kind_;
    unsigned id_ = 0;
};

} // namespace diorama::render
