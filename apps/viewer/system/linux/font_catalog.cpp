// The fonts as fontconfig orders them.
#include "viewer/system/font_catalog.hpp"

#include <fontconfig/fontconfig.h>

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

class Fontconfig final : public FontCatalog {
public:
    std::size_t size() const override { return fonts_ ? fonts_->nfont : 0; }

    bool has_letter(std::size_t font, char32_t letter) const override {
        FcCharSet* letters = nullptr;
        return FcPatternGetCharSet(fonts_->fonts[font], FC_CHARSET, 0, &letters) == FcResultMatch &&
               FcCharSetHasChar(letters, letter) != FcFalse;
    }

    FontFile file_of(std::size_t font) const override {
        FcChar8* path = nullptr;
        int index = 0;
        if (FcPatternGetString(fonts_->fonts[font], FC_FILE, 0, &path) != FcResultMatch) {
            return {};
        }
        FcPatternGetInteger(fonts_->fonts[font], FC_INDEX, 0, &index);
        // The bits above these choose a style of a variable font.
        return {reinterpret_cast<const char*>(path), index & 0xFFFF};
    }

private:
    std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> fonts_{sorted_fonts(), close_fontconfig};
};

} // namespace

std::unique_ptr<FontCatalog> FontCatalog::of_system() {
    return std::make_unique<Fontconfig>();
}

} // namespace diorama::viewer
