#include "viewer/ui/system_fonts.hpp"

#include "vfs/source_file.hpp"

#include <stb_truetype.h>

namespace diorama::viewer {
namespace {

SystemFonts::Font read_font(const FontFile& file) {
    Result<core::Bytes> bytes = vfs::read_whole(file.path);
    const int offset =
        bytes && !bytes->empty() ? stbtt_GetFontOffsetForIndex(bytes->data(), file.index) : -1;
    stbtt_fontinfo info{};
    if (offset < 0 || stbtt_InitFont(&info, bytes->data(), offset) == 0) {
        return {};
    }
    const float line_height =
        stbtt_ScaleForMappingEmToPixels(&info, 1) / stbtt_ScaleForPixelHeight(&info, 1);
    return {*std::move(bytes), file.index, line_height};
}

} // namespace

SystemFonts::Font* SystemFonts::with(char32_t letter) {
    for (std::size_t i = 0; i < installed_->size(); ++i) {
        if (!installed_->has_letter(i, letter)) {
            continue;
        }
        if (!read_.contains(i)) {
            read_[i] = read_font(installed_->file_of(i));
        }
        if (!read_[i].bytes.empty()) {
            return &read_[i];
        }
    }
    return nullptr;
}

} // namespace diorama::viewer
