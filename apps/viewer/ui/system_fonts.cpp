#include "viewer/ui/system_fonts.hpp"

#include "core/paths.hpp"
#include "vfs/source_file.hpp"

#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>

namespace diorama::viewer {
namespace {

FcFontSet* sorted_fonts() {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted{
        FcNameParse(reinterpret_cast<const FcChar8*>("DejaVu Sans,sans-serif:color=false")),
        FcPatternDestroy};
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    return FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result);
}

void close_fontconfig(FcFontSet* fonts) {
    FcFontSetDestroy(fonts);
    FcFini();
}

SystemFonts::Font read_font(const FcPattern* pattern) {
    FcChar8* path = nullptr;
    int index = 0;
    if (FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch) {
        return {};
    }
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    index &= 0xFFFF; // The bits above choose a style of a variable font.
    Result<core::Bytes> bytes = vfs::read_whole(core::path_of(reinterpret_cast<const char*>(path)));
    const int offset =
        bytes && !bytes->empty() ? stbtt_GetFontOffsetForIndex(bytes->data(), index) : -1;
    stbtt_fontinfo info{};
    return offset >= 0 && stbtt_InitFont(&info, bytes->data(), offset) != 0
               ? SystemFonts::Font{*std::move(bytes), index}
               : SystemFonts::Font{};
}

} // namespace

SystemFonts::SystemFonts() : installed_{sorted_fonts(), close_fontconfig} {}

SystemFonts::Font* SystemFonts::with(char32_t letter) {
    for (int i = 0; installed_ && i < installed_->nfont; ++i) {
        FcCharSet* letters = nullptr;
        if (FcPatternGetCharSet(installed_->fonts[i], FC_CHARSET, 0, &letters) != FcResultMatch ||
            FcCharSetHasChar(letters, letter) == FcFalse) {
            continue;
        }
        if (!read_.contains(i)) {
            read_[i] = read_font(installed_->fonts[i]);
        }
        if (!read_[i].bytes.empty()) {
            return &read_[i];
        }
    }
    return nullptr;
}

} // namespace diorama::viewer
