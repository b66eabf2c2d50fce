// A glTF file as it is being put together: its lists, and the one buffer behind its accessors.
#pragma once

#include "model/model.hpp"

#include <tiny_gltf.h>

#include <algorithm>

namespace diorama::gltf {

using tinygltf::Value;

template <int N>
std::vector<double> numbers_of(const glm::vec<N, float>& vector) {
    return {&vector.x, &vector.x + N};
}

/// With `more` besides. It is null when there is nothing.
inline Value value_of(const model::Extras& extras, Value::Object more) {
    for (const auto& [key, value] : extras) {
        if (const double* number = std::get_if<double>(&value)) {
            const bool is_whole = std::abs(*number) <= INT32_MAX && *number == std::trunc(*number);
            more.emplace(key, is_whole ? Value{static_cast<int>(*number)} : Value{*number});
        } else {
            more.emplace(key, Value{std::get<std::string>(value)});
        }
    }
    return more.empty() ? Value{} : Value{std::move(more)};
}

template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

class Output {
public:
    Output() { file.buffers.resize(1); }

    int view_of(core::ByteView bytes, int target) {
        std::vector<unsigned char>& data = file.buffers[0].data;
        data.resize((data.size() + 3) / 4 * 4);
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = bytes.size();
        view.target = target;
        data.insert(data.end(), bytes.begin(), bytes.end());
        return append(file.bufferViews, view);
    }

    template <class T>
    int accessor_of(const std::vector<T>& values, int target,
                    int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
        const std::size_t width = sizeof(T) / tinygltf::GetComponentSizeInBytes(component);
        tinygltf::Accessor accessor;
        accessor.bufferView = view_of(
            {reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T)},
            target);
        accessor.componentType = component;
        accessor.count = values.size();
        accessor.type = width == 1    ? TINYGLTF_TYPE_SCALAR
                        : width == 16 ? TINYGLTF_TYPE_MAT4
                                      : static_cast<int>(width);
        return append(file.accessors, accessor);
    }

    void extend(tinygltf::ExtensionMap& extensions, const std::string& extension,
                Value::Object value) {
        extensions[extension] = Value{std::move(value)};
        if (std::ranges::count(file.extensionsUsed, extension) == 0) {
            file.extensionsUsed.push_back(extension);
        }
    }

    tinygltf::Model file;
};

/// With the textures and samplers that they use.
void add_materials(const model::Model& model, Output& output);

} // namespace diorama::gltf
