// The elements of a glTF accessor, however they are stored.
#pragma once

#include "model/import/gltf/source.hpp"

namespace diorama::importing::gltf {

/// Making one checks its ranges and copies nothing, so a file pays only for the elements it uses.
class Accessor {
public:
    /// It has no elements.
    Accessor() = default;
    /// After a failure it has no elements. Each must have from `least` to `most` numbers.
    Accessor(Source& source, int index, int least, int most);
    /// For elements that lie in `bytes` with no gaps, and not in the accessor's view.
    Accessor(const tinygltf::Accessor& format, core::ByteView bytes);

    std::size_t size() const { return size_; }
    /// False when all that it does not replace is zero, so that its size costs the file nothing.
    bool is_stored() const { return !elements_.empty(); }

    /// The first four numbers of an element. Those that it lacks are `fallback`'s.
    glm::vec4 vector(std::size_t element, glm::vec4 fallback = glm::vec4{0}) const;
    glm::mat4 matrix(std::size_t element) const;
    /// The largest of all for a number that is no index.
    std::uint32_t index(std::size_t element) const;

private:
    void take_format(const tinygltf::Accessor& format);
    void take_replacements(Source& source, const tinygltf::Accessor& format);
    /// Null for an element of zeros.
    const std::uint8_t* locate(std::size_t element) const;
    float number(const std::uint8_t* element, int part) const;

    std::size_t size_ = 0;
    int component_ = 0;
    int width_ = 0; ///< The numbers in an element.
    bool normalized_ = false;
    std::size_t element_bytes_ = 0;
    std::size_t stride_ = 0;
    core::ByteView elements_;
    // A sparse accessor's replacements, in rising order of place.
    int place_component_ = 0;
    core::ByteView places_;
    core::ByteView replacements_;
};

} // namespace diorama::importing::gltf
