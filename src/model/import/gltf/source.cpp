#include "model/import/gltf/source.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

#include <fmt/core.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace diorama::importing::gltf {
namespace {

using Json = nlohmann::json;

/// tinygltf follows nested values by recursion.
constexpr int deepest_json = 128;

constexpr auto known_extensions = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_animation_pointer",
     "KHR_draco_mesh_compression", "KHR_lights_punctual", "KHR_materials_emissive_strength",
     "KHR_materials_pbrSpecularGlossiness", "KHR_materials_transmission", "KHR_materials_unlit",
     "KHR_mesh_quantization", "KHR_texture_transform", "MSFT_texture_dds"});

bool is_too_deep(std::string_view json) {
    std::ptrdiff_t depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < json.size() && depth <= deepest_json; ++i) {
        const char c = json[i];
        if (in_string) {
            i += c == '\\' ? 1 : 0;
            in_string = c != '"';
        } else {
            in_string = c == '"';
            depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
        }
    }
    return depth > deepest_json;
}

/// Empty unless the object has such a list.
Json::array_t take_list(Json& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end() || !found->is_array()) {
        return {};
    }
    return std::exchange(found->get_ref<Json::array_t&>(), {});
}

std::string text_in(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

std::optional<int> view_of(const Json& object) {
    const auto found = object.find("bufferView");
    if (found == object.end() || !found->is_number()) {
        return std::nullopt;
    }
    return static_cast<int>(core::clamp_finite<double>(*found, -1, INT32_MAX));
}

/// glTF allows a whole number to be written as 1.0, which tinygltf takes for no number at all.
void write_whole_numbers_plainly(Json& value) {
    if (value.is_structured()) {
        std::ranges::for_each(value, write_whole_numbers_plainly);
    } else if (value.is_number()) {
        // tinygltf would wrap a larger one round to an int.
        const auto number = value.get<double>();
        const bool is_int = std::abs(number) <= INT32_MAX && number == std::trunc(number);
        value = is_int ? Json(static_cast<std::int64_t>(number)) : Json(number);
    }
}

/// tinygltf refuses indices that lie in no buffer view, as Draco's do, so each such accessor is
/// lent an empty view. Answers with the accessors.
std::vector<std::size_t> lend_views(Json& root) {
    Json::array_t views = take_list(root, "bufferViews");
    Json::array_t accessors = take_list(root, "accessors");
    std::vector<std::size_t> borrowers;
    for (std::size_t i = 0; i < accessors.size(); ++i) {
        if (accessors[i].is_object() && accessors[i].emplace("bufferView", views.size()).second) {
            borrowers.push_back(i);
        }
    }
    views.push_back({{"buffer", 0}, {"byteLength", 0}});
    root["bufferViews"] = std::move(views);
    root["accessors"] = std::move(accessors);
    return borrowers;
}

/// tinygltf passes over a channel that names no node, as one with a pointer does not.
void lend_nodes(Json& root) {
    Json::array_t animations = take_list(root, "animations");
    for (Json& animation : animations) {
        Json::array_t channels = take_list(animation, "channels");
        for (Json& channel : channels) {
            if (const auto target = channel.find("target");
                target != channel.end() && text_in(*target, "path") == "pointer") {
                target->emplace("node", -1);
            }
        }
        if (animation.is_object()) {
            animation["channels"] = std::move(channels);
        }
    }
    root["animations"] = std::move(animations);
}

std::string unescaped(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        std::uint8_t byte = 0;
        const char* digits = uri.data() + i + 1;
        const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        text += is_escape ? static_cast<char>(byte) : uri[i];
        i += is_escape ? 2 : 0;
    }
    return text;
}

bool is_data(std::string_view uri) {
    return core::starts_ignoring_case(uri, "data:");
}

/// Of any media type, of which tinygltf knows only a few.
core::Bytes data_in(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    const std::string body =
        comma == std::string_view::npos ? "" : unescaped(uri.substr(comma + 1));
    if (!core::lower_case(uri.substr(0, comma)).ends_with(";base64")) {
        return {body.begin(), body.end()};
    }
    core::Bytes bytes;
    std::string type;
    tinygltf::DecodeDataURI(&bytes, type, "data:application/octet-stream;base64," + body, 0, false);
    return bytes;
}

} // namespace

const Value& member(const Value& object, const char* key) {
    static const Value null;
    return object.Has(key) ? object.Get(key) : null;
}

const Value& extension(const tinygltf::ExtensionMap& extensions, const char* name) {
    static const Value null;
    const auto found = extensions.find(name);
    return found == extensions.end() ? null : found->second;
}

model::Extras extras_of(const Value& object) {
    model::Extras extras;
    for (const std::string& key : object.Keys()) {
        if (const Value& value = object.Get(key); value.IsNumber()) {
            extras.emplace(key, value.GetNumberAsDouble());
        } else if (value.IsString()) {
            extras.emplace(key, value.Get<std::string>());
        } else if (value.IsArray()) {
            std::string list;
            for (const Value& one : value.Get<Value::Array>()) {
                list += one.IsNumber() ? fmt::format("{}, ", one.GetNumberAsDouble()) : "?, ";
            }
            if (list.find('?') == std::string::npos) {
                extras.emplace(key, "{ " + list + '}');
            }
        }
    }
    return extras;
}

float finite(double number) {
    return std::isnan(number) ? 0 : static_cast<float>(std::clamp(number, -1e30, 1e30));
}

float number_or(const Value& value, float fallback) {
    return value.IsNumber() ? finite(value.GetNumberAsDouble()) : fallback;
}

int index_in(const Value& value) {
    return value.IsInt() ? std::max(value.GetNumberAsInt(), -1) : -1;
}

void Source::fail(Diagnostic error) {
    if (!error_) {
        error_ = std::move(error);
    }
}

void Source::fail(const std::string& cause) {
    fail(damaged(file_, mesh_.kind, cause));
}

void Source::warn(std::string message) {
    loader_.warnings().add(core::warning("mesh-damaged", {file_.name}, std::move(message)));
}

void Source::exceed(std::size_t Limits::* limit, std::size_t found) {
    fail(core::over_limit(file_.name, limits(), limit, found));
}

bool Source::spend(std::size_t count, std::size_t bytes_each) {
    spent_ += std::min<std::size_t>(count, UINT32_MAX) * bytes_each;
    if (spent_ > limits().file_bytes) {
        exceed(&Limits::file_bytes, spent_);
    }
    return !failed();
}

/// Answers with the JSON.
Result<core::ByteView> Source::open_container() {
    if (mesh_.kind == Kind::gltf) {
        return core::ByteView{file_.bytes};
    }
    core::ByteReader reader{file_.bytes};
    const auto [magic, version, length] = reader.read<std::array<std::uint32_t, 3>>();
    if (!reader.failed() && version != 2) {
        return core::error("mesh-unsupported", {file_.name, 4},
                           fmt::format("it is GLB of version {}, and only 2 is read", version));
    }
    std::optional<core::ByteView> text;
    // What follows the length that the header gives is no part of the file.
    while (!text || (reader.offset() < length && reader.remaining() >= 8)) {
        const std::size_t start = reader.offset();
        const auto size = reader.read<std::uint32_t>();
        const auto tag = reader.read<core::Tag>();
        const core::ByteView chunk = reader.take(size);
        if (reader.failed() || (!text && tag != core::tag("JSON"))) {
            Diagnostic error =
                damaged(file_, mesh_.kind,
                        reader.failed() ? "it ends within a chunk" : "its first chunk is not JSON");
            error.offset = start;
            return error;
        }
        text = text.value_or(chunk);
        if (tag == core::tag({"BIN\0", 4})) {
            binary_chunk_ = chunk;
            break;
        }
    }
    return *text;
}

Result<> Source::parse() {
    const Result<core::ByteView> stored = open_container();
    DIORAMA_TRY(stored);
    std::string text = core::decode_text(*stored);
    is_in_code_page_ = !core::is_utf8(text);
    if (is_in_code_page_) {
        text = file_.code_page.decode(text);
    }
    if (is_too_deep(text)) {
        return damaged(file_, mesh_.kind,
                       fmt::format("its JSON is nested more than {} deep", deepest_json));
    }
    Json root;
    try {
        root = Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        return damaged(file_, mesh_.kind, core::printable(cause.substr(cause.find(' ') + 1, 200)));
    }
    if (!root.is_object()) {
        return damaged(file_, mesh_.kind, "its JSON is no object");
    }
    const std::string needed = text_in(root["asset"], "minVersion");
    if (const std::string version = needed.empty() ? text_in(root["asset"], "version") : needed;
        needed.empty() ? !version.empty() && !version.starts_with('2') : needed != "2.0") {
        return core::error("mesh-unsupported", {file_.name},
                           fmt::format("it needs glTF {}, and only 2.0 is read", version));
    }
    write_whole_numbers_plainly(root);

    // These two are read here, since tinygltf would read every file at once, and by other rules.
    for (const Json& one : take_list(root, "buffers")) {
        buffers_.push_back({text_in(one, "uri")});
    }
    const Json::array_t images = take_list(root, "images");
    const std::vector<std::size_t> borrowers = lend_views(root);
    lend_nodes(root);
    const std::string rest = root.dump();
    std::string errors;
    if (std::string warnings; !tinygltf::TinyGLTF{}.LoadASCIIFromString(
            &json, &errors, &warnings, rest.data(), static_cast<unsigned>(rest.size()), "")) {
        const std::vector<std::string_view> lines = core::split(errors, "\n");
        return damaged(file_, mesh_.kind, lines.empty() ? "a value is wrong" : lines.back());
    }
    json.bufferViews.pop_back();
    for (const std::size_t accessor : borrowers) {
        json.accessors[accessor].bufferView = -1;
    }

    const auto is_known = [](auto& name) { return std::ranges::count(known_extensions, name) > 0; };
    if (const auto name = std::ranges::find_if_not(json.extensionsRequired, is_known);
        name != json.extensionsRequired.end()) {
        return core::error("mesh-unsupported", {file_.name},
                           fmt::format("it requires the extension {}, which Diorama lacks", *name),
                           "export it again without that extension");
    }
    for (const std::string& name : json.extensionsUsed) {
        if (!is_known(name)) {
            leave_out("extension " + name);
        }
    }
    for (const Json& one : images) {
        add_image(text_in(one, "name"), text_in(one, "uri"), view_of(one));
    }
    return status();
}

void Source::add_image(const std::string& name, const std::string& uri,
                       std::optional<int> in_view) {
    std::vector<model::Texture>& textures = model().textures;
    model::Texture texture{name.empty() ? fmt::format("image {}", textures.size()) : name};
    if (in_view) {
        if (const core::ByteView bytes = view(*in_view); spend(bytes.size(), 1)) {
            texture.bytes.assign(bytes.begin(), bytes.end());
        }
    } else if (is_data(uri)) {
        texture.bytes = data_in(uri);
    } else if (!uri.empty()) {
        texture.name = path_of(uri);
    }
    textures.push_back(std::move(texture));
}

/// Some exporters escape nothing, so a file may have the very name that looks escaped.
std::string Source::path_of(const std::string& uri) const {
    const auto exists = [&](const std::string& path) {
        return loader_.files().find(path_from(file_.location, path, loader_)).has_value();
    };
    const std::string stored = is_in_code_page_ ? file_.code_page.encode(uri) : uri;
    const std::string path = unescaped(stored);
    return path != stored && !exists(path) && exists(stored) ? stored : path;
}

core::ByteView Source::buffer(std::size_t index) {
    Buffer& one = buffers_[index];
    if (one.bytes || failed()) {
        return one.bytes.value_or(core::ByteView{});
    }
    if (one.uri.empty()) {
        return one.bytes.emplace(index == 0 ? binary_chunk_ : core::ByteView{});
    }
    if (is_data(one.uri)) {
        return one.bytes.emplace(owned_.emplace_back(data_in(one.uri)));
    }
    const std::string path = path_from(file_.location, path_of(one.uri), loader_);
    std::optional<vfs::File> other =
        loader_.read(asset::Loader::Kind::companion, path, &file_.location);
    if (!other) {
        fail(core::error("mesh-damaged", {file_.name},
                         fmt::format("its buffer \"{}\" is missing or cannot be read",
                                     file_.code_page.to_utf8(path)),
                         "put it beside the file, or pass the folder that has it as --data"));
        return {};
    }
    mesh_.companions.push_back(path);
    spend(other->bytes.size(), 1);
    return one.bytes.emplace(owned_.emplace_back(std::move(other->bytes)));
}

core::ByteView Source::range(int buffer_index, std::size_t offset, std::size_t length) {
    if (find(buffers_, buffer_index, "buffer") == nullptr) {
        return {};
    }
    const core::ByteView bytes = buffer(buffer_index);
    if (offset > bytes.size() || length > bytes.size() - offset) {
        fail(fmt::format("buffer {} has {} bytes, and a view takes {} from byte {} on",
                         buffer_index, bytes.size(), length, offset));
        return {};
    }
    return bytes.subspan(offset, length);
}

/// EXT_meshopt_compression. The library aborts on a size that the extension forbids.
core::ByteView Source::unpack(const Value& packing) {
    const auto size_of = [&](const char* key) {
        return static_cast<std::size_t>(std::max(index_in(member(packing, key)), 0));
    };
    const auto word_of = [&](const char* key) { return member(packing, key).Get<std::string>(); };
    const std::size_t count = size_of("count");
    const std::size_t stride = size_of("byteStride");
    const std::string mode = word_of("mode");
    const std::string filter = word_of("filter");
    const core::ByteView packed =
        range(index_in(member(packing, "buffer")), size_of("byteOffset"), size_of("byteLength"));

    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const bool suits_indices = stride == 2 || stride == 4;
    Decoder decode = nullptr;
    if (mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= 256) {
        decode = meshopt_decodeVertexBuffer;
    } else if (mode == "TRIANGLES" && suits_indices && count % 3 == 0) {
        decode = meshopt_decodeIndexBuffer;
    } else if (mode == "INDICES" && suits_indices) {
        decode = meshopt_decodeIndexSequence;
    }
    const auto refine = filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)
                            ? meshopt_decodeFilterOct
                        : filter == "QUATERNION" && stride == 8      ? meshopt_decodeFilterQuat
                        : filter == "EXPONENTIAL" && stride % 4 == 0 ? meshopt_decodeFilterExp
                                                                     : nullptr;
    if (decode == nullptr || count == 0 ||
        (refine == nullptr && !filter.empty() && filter != "NONE")) {
        fail("a view that meshopt packed has a wrong mode, filter, stride or count");
        return {};
    }
    if (failed() || !spend(count, stride)) {
        return {};
    }
    core::Bytes& bytes = owned_.emplace_back(count * stride);
    if (decode(bytes.data(), count, stride, packed.data(), packed.size()) != 0) {
        fail("a view that meshopt packed cannot be unpacked");
    } else if (refine != nullptr) {
        refine(bytes.data(), count, stride);
    }
    return bytes;
}

core::ByteView Source::view(int index) {
    const tinygltf::BufferView* one = find(json.bufferViews, index, "buffer view");
    if (one == nullptr) {
        return {};
    }
    const Value& packing = extension(one->extensions, "EXT_meshopt_compression");
    if (!packing.IsObject()) {
        return range(one->buffer, one->byteOffset, one->byteLength);
    }
    const auto [place, is_new] = unpacked_.try_emplace(index);
    if (is_new) {
        place->second = unpack(packing);
    }
    return place->second;
}

} // namespace diorama::importing::gltf
