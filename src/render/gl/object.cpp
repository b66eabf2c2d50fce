#include "render/gl/object.hpp"

#include "render/gl/driver.hpp"
#include "render/gl/opengl.hpp"

namespace diorama::render {

Object::Object(Kind kind) : kind_{kind} {
    switch (kind) {
    case Kind::buffer:
        glGenBuffers(1, &id_);
        break;
    case Kind::framebuffer:
        glGenFramebuffers(1, &id_);
        break;
    case Kind::program:
        id_ = glCreateProgram();
        break;
    case Kind::renderbuffer:
        glGenRenderbuffers(1, &id_);
        break;
    case Kind::sampler:
        glGenSamplers(1, &id_);
        break;
    case Kind::texture:
        glGenTextures(1, &id_);
        break;
    case Kind::vertex_array:
        glGenVertexArrays(1, &id_);
        break;
    }
}

Object::~Object() {
    // A move leaves zero behind. With no context, the object goes when its own does.
    if (id_ == 0 || !has_context()) {
        return;
    }
    switch (kind_) {
    case Kind::buffer:
        glDeleteBuffers(1, &id_);
        break;
    case Kind::framebuffer:
        glDeleteFramebuffers(1, &id_);
        break;
    case Kind::program:
        glDeleteProgram(id_);
        break;
    case Kind::renderbuffer:
        glDeleteRenderbuffers(1, &id_);
        break;
    case Kind::sampler:
        glDeleteSamplers(1, &id_);
        break;
    case Kind::texture:
        glDeleteTextures(1, &id_);
        break;
    case Kind::vertex_array:
        glDeleteVertexArrays(1, &id_);
        break;
    }
}

} // namespace diorama::render
