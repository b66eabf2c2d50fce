// Filling vertex buffers, and telling the shader what is in them.
#pragma once

#include "render/gl/opengl.hpp"
#include "render/gl/shaders.hpp"

#include <vector>

namespace diorama::render {

/// OpenGL takes an offset into a buffer as a pointer.
inline const void* as_pointer(std::size_t offset) {
    return reinterpret_cast<const void*>(offset); // NOLINT(performance-no-int-to-ptr)
}

inline void describe_floats(unsigned attribute, GLint count, GLsizei stride, std::size_t offset) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, count, GL_FLOAT, GL_FALSE, stride, as_pointer(offset));
}

inline void describe_integers(unsigned attribute, GLint count, GLsizei stride, std::size_t offset) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribIPointer(attribute, count, GL_UNSIGNED_INT, stride, as_pointer(offset));
}

/// For what changes with every view.
template <class T>
void stream(GLuint buffer, const std::vector<T>& items) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(),
                 GL_STREAM_DRAW);
}

} // namespace diorama::render
