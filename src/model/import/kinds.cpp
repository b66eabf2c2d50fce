#include "model/import/kinds.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace diorama::importing {
namespace {

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// It has no signature, so its first statement must be one of OBJ's, and a vertex must follow.
bool is_obj(std::string_view text) {
    constexpr auto openers =
        std::to_array<std::string_view>({"v", "vt", "vn", "o", "g", "s", "mtllib", "usemtl"});
    bool opened = false;
    for (const std::string_view line : core::split(text, "\n")) {
        if (line.starts_with('#')) {
            continue;
        }
        const std::string word = core::lower_case(line.substr(0, line.find_first_of(" \t")));
        if (!opened && std::ranges::count(openers, word) == 0) {
            return false;
        }
        opened = true;
        if (word == "v") {
            return true;
        }
    }
    return false;
}

} // namespace

std::optional<Kind> sniff(core::ByteView bytes) {
    constexpr std::size_t enough = std::size_t{64} << 10;
    const std::string_view whole = core::as_text(bytes);
    if (whole.starts_with("glTF")) {
        return Kind::glb;
    }
    if (whole.starts_with("Kaydara FBX Binary")) {
        return Kind::fbx;
    }
    if (whole.starts_with("FORM") && whole.size() >= 12 &&
        (whole.substr(8, 3) == "LWO" || whole.substr(8, 4) == "LXOB")) {
        return Kind::lwo;
    }
    const std::string start = core::decode_text(bytes.first(std::min(bytes.size(), enough)));
    const std::string_view text = core::trim(start);
    if (text.starts_with('{') && (has(text, "\"asset\"") || has(whole, "\"asset\""))) {
        return Kind::gltf;
    }
    if (core::starts_ignoring_case(text, "*3DSMAX_ASCIIEXPORT") ||
        (text.starts_with('*') && has(text, "*GEOMOBJECT"))) {
        return Kind::ase;
    }
    const std::string lower = text.starts_with('/') || core::starts_ignoring_case(text, "MD5")
                                  ? '\n' + core::lower_case(text)
                                  : "";
    if (has(lower, "\nmd5version") && has(lower, "nummeshes")) {
        return Kind::md5mesh;
    }
    if (text.starts_with("; FBX") || text.starts_with("FBXHeaderExtension")) {
        return Kind::fbx;
    }
    return is_obj(text) ? std::optional{Kind::obj} : std::nullopt;
}

const char* to_string(Kind kind) {
    constexpr std::array names{"glb", "gltf", "fbx", "obj", "lwo", "ase", "md5mesh"};
    return names[static_cast<std::size_t>(kind)];
}

} // namespace diorama::importing
