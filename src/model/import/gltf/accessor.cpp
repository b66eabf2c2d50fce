#include "model/import/gltf/accessor.hpp"

#include <algorithm>

namespace diorama::importing::gltf {
namespace {

/// Zero for a type that glTF lacks.
std::size_t bytes_in(int component) {
    const int size = tinygltf::GetComponentSizeInBytes(component);
    return size > 0 && size <= 4 ? size : 0;
}

template <class T>
double load(const std::uint8_t* numbers, std::size_t index, bool normalized) {
    T value{};
    std::memcpy(&value, numbers + index * sizeof(T), sizeof(T));
    const auto number = static_cast<double>(value);
    return normalized ? std::max(number / std::numeric_limits<T>::max(), -1.0) : number;
}

double load(int component, const std::uint8_t* numbers, std::size_t index, bool normalized) {
    switch (component) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return load<std::int8_t>(numbers, index, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return load<std::uint8_t>(numbers, index, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return load<std::int16_t>(numbers, index, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return load<std::uint16_t>(numbers, index, normalized);
    case TINYGLTF_COMPONENT_TYPE_INT:
        return load<std::int32_t>(numbers, index, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return load<std::uint32_t>(numbers, index, normalized);
    default:
        return load<float>(numbers, index, false);
    }
}

/// `count` elements of `size` bytes, which must not be none, from `offset` in a view.
core::ByteView elements_in(Source& source, int view, std::size_t offset, std::size_t count,
                           std::size_t size, std::size_t stride) {
    const core::ByteView bytes = source.view(view);
    if (offset > bytes.size() || size > bytes.size() - offset ||
        count - 1 > (bytes.size() - offset - size) / stride) {
        source.fail(
            fmt::format("an accessor's {} elements pass the end of buffer view {}", count, view));
        return {};
    }
    return bytes.subspan(offset, (count - 1) * stride + size);
}

} // namespace

Accessor::Accessor(Source& source, int index, int least, int most) {
    const tinygltf::Accessor* format = source.find(source.json.accessors, index, "accessor");
    if (format == nullptr || format->count == 0) {
        return;
    }
    take_format(*format);
    if (element_bytes_ == 0 || width_ < least || width_ > most) {
        source.fail(fmt::format("accessor {} is not of the type that its use needs", index));
        return;
    }
    if (format->bufferView != -1) {
        const auto* view = source.find(source.json.bufferViews, format->bufferView, "buffer view");
        stride_ = view && view->byteStride > 0 ? view->byteStride : stride_;
        elements_ = elements_in(source, format->bufferView, format->byteOffset, format->count,
                                element_bytes_, stride_);
    }
    if (format->sparse.isSparse && format->sparse.count > 0) {
        take_replacements(source, *format);
    }
    size_ = source.failed() ? 0 : format->count;
}

Accessor::Accessor(const tinygltf::Accessor& format, core::ByteView bytes) : elements_{bytes} {
    take_format(format);
    size_ = element_bytes_ > 0 ? bytes.size() / element_bytes_ : 0;
}

void Accessor::take_format(const tinygltf::Accessor& format) {
    component_ = format.componentType;
    width_ = tinygltf::GetNumComponentsInType(format.type);
    normalized_ = format.normalized;
    stride_ = element_bytes_ = bytes_in(component_) * width_;
}

void Accessor::take_replacements(Source& source, const tinygltf::Accessor& format) {
    const int count = format.sparse.count;
    const auto& places = format.sparse.indices;
    const auto& values = format.sparse.values;
    place_component_ = places.componentType;
    const std::size_t place_bytes = bytes_in(place_component_);
    if (place_bytes == 0) {
        source.fail("a sparse accessor's indices are of no known type");
        return;
    }
    places_ =
        elements_in(source, places.bufferView, places.byteOffset, count, place_bytes, place_bytes);
    replacements_ = elements_in(source, values.bufferView, values.byteOffset, count, element_bytes_,
                                element_bytes_);
}

const std::uint8_t* Accessor::locate(std::size_t element) const {
    const auto place_of = [this](std::size_t i) {
        return load(place_component_, places_.data(), i, false);
    };
    const auto wanted = static_cast<double>(element);
    std::size_t low = 0;
    for (std::size_t high = replacements_.size() / element_bytes_; low < high;) {
        const std::size_t middle = low + (high - low) / 2;
        if (place_of(middle) == wanted) {
            return &replacements_[middle * element_bytes_];
        }
        if (place_of(middle) < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return elements_.empty() ? nullptr : &elements_[element * stride_];
}

float Accessor::number(const std::uint8_t* element, int part) const {
    return element ? static_cast<float>(load(component_, element, part, normalized_)) : 0;
}

glm::vec4 Accessor::vector(std::size_t element, glm::vec4 fallback) const {
    const std::uint8_t* numbers = locate(element);
    for (int i = 0; i < std::min(width_, 4); ++i) {
        fallback[i] = number(numbers, i);
    }
    return fallback;
}

glm::mat4 Accessor::matrix(std::size_t element) const {
    const std::uint8_t* numbers = locate(element);
    glm::mat4 matrix{1};
    for (int i = 0; i < width_; ++i) {
        matrix[i / 4][i % 4] = finite(number(numbers, i));
    }
    return matrix;
}

std::uint32_t Accessor::index(std::size_t element) const {
    const std::uint8_t* numbers = locate(element);
    const double value = numbers ? load(component_, numbers, 0, false) : 0;
    return value >= 0 && value < UINT32_MAX ? static_cast<std::uint32_t>(value) : UINT32_MAX;
}

} // namespace diorama::importing::gltf
