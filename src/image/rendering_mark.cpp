#include "image/rendering_mark.hpp"

namespace diorama::image {
namespace {

using namespace std::string_view_literals;

struct Mark {
    std::size_t offset;
    std::string_view bytes;
};

/// A tEXt chunk with its length and CRC, after IHDR; and a COM segment, after the JFIF header.
constexpr Mark png_mark{33, "\0\0\0\x19"
                            "tEXtSoftware\0Diorama renderer\x9F\xB0\xCB\xFB"sv};
constexpr Mark jpeg_mark{20, "\xFF\xFE\0\x12"
                             "Diorama renderer"sv};

const Mark& mark_for(core::ByteView file) {
    return core::as_text(file).starts_with("\x89PNG") ? png_mark : jpeg_mark;
}

} // namespace

core::Bytes mark_as_rendering(core::Bytes file) {
    const auto& [offset, bytes] = mark_for(file);
    file.insert(file.begin() + static_cast<std::ptrdiff_t>(offset), bytes.begin(), bytes.end());
    return file;
}

bool is_rendering(core::ByteView file) {
    const auto& [offset, bytes] = mark_for(file);
    return file.size() > offset && core::as_text(file.subspan(offset)).starts_with(bytes);
}

} // namespace diorama::image
