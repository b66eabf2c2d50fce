// A glTF file as tinygltf parses it, with the bytes that it names.
#pragma once

#include "model/import/read.hpp"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <deque>
#include <utility>

namespace diorama::importing::gltf {

using tinygltf::Value;

/// Like a ByteReader, it keeps its first error, and gives harmless values from then on. So a part
/// can be read whole and checked once.
class Source {
public:
    Source(const vfs::File& file, asset::Loader& loader, MeshFile& mesh)
        : file_{file}, loader_{loader}, mesh_{mesh} {}

    /// Fills `json`, and adds a texture to the model for each of the file's images.
    Result<> parse();

    const Limits& limits() const { return loader_.limits(); }
    model::Model& model() { return mesh_.model; }
    void leave_out(std::string feature) { mesh_.unread.insert(std::move(feature)); }

    Result<> status() const { return error_ ? Result<>{*error_} : Result<>{}; }
    bool failed() const { return error_.has_value(); }
    void fail(Diagnostic error);
    /// Fails as a damaged file.
    void fail(const std::string& cause);
    /// For damage that costs only a part.
    void warn(std::string message);
    void exceed(std::size_t Limits::* limit, std::size_t found);

    /// Null, and a failure, when the list has no such entry. `what` names one.
    template <class T>
    const T* find(const std::vector<T>& list, int index, std::string_view what) {
        if (index < 0 || index >= std::ssize(list)) {
            fail(fmt::format("it refers to {} {}, and has {}", what, index, list.size()));
            return nullptr;
        }
        return &list[index];
    }

    /// The bytes of a buffer view, unpacked.
    core::ByteView view(int index);

    /// Counts what is unpacked or copied against the limit on a file's size. False past it.
    bool spend(std::size_t count, std::size_t bytes_each);

    tinygltf::Model json;                                   ///< Without its buffers and images.
    std::map<int, std::vector<std::size_t>> lights_made_of; ///< The model's, by the file's.

private:
    struct Buffer {
        std::string uri;
        std::optional<core::ByteView> bytes; ///< Once they have been read.
    };

    Result<core::ByteView> open_container();
    void add_image(const std::string& name, const std::string& uri, std::optional<int> in_view);
    std::string path_of(const std::string& uri) const;
    core::ByteView buffer(std::size_t index);
    core::ByteView range(int buffer_index, std::size_t offset, std::size_t length);
    core::ByteView unpack(const Value& packing);

    const vfs::File& file_;
    asset::Loader& loader_;
    MeshFile& mesh_;
    std::optional<Diagnostic> error_;
    bool is_in_code_page_ = false; ///< Against the specification, which wants UTF-8.
    core::ByteView binary_chunk_;
    std::vector<Buffer> buffers_;
    std::map<int, core::ByteView> unpacked_; ///< By view.
    std::deque<core::Bytes> owned_;
    std::size_t spent_ = 0;
};

/// These give a null value for what is absent or of another type.
const Value& member(const Value& object, const char* key);
const Value& extension(const tinygltf::ExtensionMap& extensions, const char* name);

model::Extras extras_of(const Value& object);

/// Finite, whatever the file says.
float finite(double number);
float number_or(const Value& value, float fallback);
/// -1 for what is no index.
int index_in(const Value& value);

/// `fallback` unless the list has as many numbers as it.
template <class Vector>
Vector vector_or(const std::vector<double>& numbers, Vector fallback) {
    for (int i = 0; i < Vector::length() && std::ssize(numbers) == Vector::length(); ++i) {
        fallback[i] = finite(numbers[i]);
    }
    return fallback;
}

template <class Vector>
Vector vector_or(const Value& list, Vector fallback) {
    for (int i = 0; i < Vector::length() && std::cmp_equal(list.ArrayLen(), Vector::length());
         ++i) {
        fallback[i] = number_or(list.Get(i), fallback[i]);
    }
    return fallback;
}

} // namespace diorama::importing::gltf
