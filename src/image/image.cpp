#include "image/image.hpp"

#include "core/diagnostics.hpp"
#include "core/try.hpp"
#include "image/formats.hpp"

#include <algorithm>

namespace diorama::image {
namespace {

template <char... Signature>
bool begins_with(core::ByteView bytes) {
    static constexpr std::array signature{Signature...};
    return core::as_text(bytes).starts_with({signature.data(), signature.size()});
}

struct Format {
    Kind kind;
    bool (*matches)(core::ByteView);
    Result<Header> (*read_header)(const Source&);
    Result<Image> (*decode)(const Source&);
    std::optional<Image> (*decode_mipmap)(const Source&, const Image&, std::size_t) = nullptr;
};

/// TGA comes last, since it has no signature.
constexpr auto formats = std::to_array<Format>({
    {Kind::blp0, begins_with<'B', 'L', 'P', '0'>, read_blp_header, decode_blp, decode_blp_mipmap},
    {Kind::blp1, begins_with<'B', 'L', 'P', '1'>, read_blp_header, decode_blp, decode_blp_mipmap},
    {Kind::blp2, begins_with<'B', 'L', 'P', '2'>, read_blp_header, decode_blp, decode_blp_mipmap},
    {Kind::dds, begins_with<'D', 'D', 'S', ' '>, read_dds_header, decode_dds},
    {Kind::png, begins_with<'\x89', 'P', 'N', 'G'>, read_png_header, decode_png},
    {Kind::jpeg, begins_with<'\xFF', '\xD8', '\xFF'>, read_jpeg_header, decode_jpeg},
    {Kind::tga, looks_like_tga, read_tga_header, decode_tga},
});

const Format* format_of(core::ByteView bytes) {
    const auto found =
        std::ranges::find_if(formats, [&](const Format& format) { return format.matches(bytes); });
    return found == formats.end() ? nullptr : &*found;
}

Diagnostic unknown_format(core::ByteView bytes, std::string_view name) {
    return core::error("image-unknown", {name, 0},
                       bytes.empty() ? "the file is empty"
                                     : "this is not a BLP, DDS, TGA, PNG or JPEG image");
}

} // namespace

std::optional<Kind> sniff(core::ByteView bytes) {
    const Format* format = format_of(bytes);
    return format != nullptr ? std::optional{format->kind} : std::nullopt;
}

Result<Header> read_header(core::ByteView bytes, std::string_view name) {
    const Format* format = format_of(bytes);
    if (format == nullptr) {
        return unknown_format(bytes, name);
    }
    return format->read_header({bytes, name});
}

Result<Image> decode(core::ByteView bytes, std::string_view name, const DecodeOptions& options) {
    const Format* format = format_of(bytes);
    if (format == nullptr) {
        return unknown_format(bytes, name);
    }
    const Source source{bytes, name, options};
    Result<Image> image = format->decode(source);
    if (!image) {
        return image;
    }
    for (Diagnostic& warning : source.warnings) {
        if (options.warnings != nullptr) {
            options.warnings->push_back(std::move(warning));
        } else if (warning.code == damage_code) {
            return source.damaged(warning.offset, warning.message);
        }
    }
    return image;
}

Result<std::vector<Image>> decode_levels(core::ByteView bytes, std::string_view name,
                                         const DecodeOptions& options) {
    Result<Image> top = decode(bytes, name, options);
    DIORAMA_TRY(top);
    const Source source{bytes, name, options};
    const auto decode_mipmap = format_of(bytes)->decode_mipmap;
    std::vector<Image> levels;
    levels.push_back(*std::move(top));
    while (pixel_count(levels.back().width, levels.back().height) > 1) {
        std::optional<Image> stored =
            decode_mipmap ? decode_mipmap(source, levels.back(), levels.size()) : std::nullopt;
        levels.push_back(stored ? *std::move(stored) : halve(levels.back()));
    }
    return levels;
}

} // namespace diorama::image
