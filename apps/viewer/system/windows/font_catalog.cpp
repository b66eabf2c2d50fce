// The fonts that DirectWrite lists: first those of Windows's own windows, and then all others.
#include "viewer/system/font_catalog.hpp"

#include "viewer/system/windows/com.hpp"

#include <dwrite.h>

#include <vector>

namespace diorama::viewer {
namespace {

/// Chinese, Japanese and Korean share letters, and each draws them in its own way.
const wchar_t* han_family() {
    const LANGID language = GetUserDefaultUILanguage();
    switch (PRIMARYLANGID(language)) {
    case LANG_JAPANESE:
        return L"Yu Gothic UI";
    case LANG_KOREAN:
        return L"Malgun Gothic";
    case LANG_CHINESE:
        if (SUBLANGID(language) != SUBLANG_CHINESE_SIMPLIFIED) {
            return L"Microsoft JhengHei UI";
        }
        [[fallthrough]];
    default:
        return L"Microsoft YaHei UI";
    }
}

class DirectWrite final : public FontCatalog {
public:
    DirectWrite() {
        ComPtr<IDWriteFontCollection> all;
        if (FAILED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                       reinterpret_cast<IUnknown**>(factory_.GetAddressOf()))) ||
            FAILED(factory_->GetSystemFontCollection(&all))) {
            return;
        }
        for (const wchar_t* name : {L"Segoe UI", L"Tahoma", han_family(), L"Malgun Gothic",
                                    L"Leelawadee UI", L"Nirmala UI", L"Segoe UI Symbol"}) {
            UINT32 family = 0;
            BOOL exists = FALSE;
            if (SUCCEEDED(all->FindFamilyName(name, &family, &exists)) && exists != FALSE) {
                add(*all.Get(), family);
            }
        }
        for (UINT32 family = 0; family < all->GetFontFamilyCount(); ++family) {
            add(*all.Get(), family);
        }
    }

    std::size_t size() const override { return fonts_.size(); }

    bool has_letter(std::size_t font, char32_t letter) const override {
        BOOL has = FALSE;
        return SUCCEEDED(fonts_[font]->HasCharacter(letter, &has)) && has != FALSE;
    }

    FontFile file_of(std::size_t font) const override {
        ComPtr<IDWriteFontFace> face;
        ComPtr<IDWriteFontFile> file;
        ComPtr<IDWriteFontFileLoader> loader;
        ComPtr<IDWriteLocalFontFileLoader> disk;
        UINT32 file_count = 1;
        const void* key = nullptr;
        UINT32 key_size = 0;
        UINT32 length = 0;
        if (FAILED(fonts_[font]->CreateFontFace(&face)) ||
            FAILED(face->GetFiles(&file_count, &file)) ||
            FAILED(file->GetReferenceKey(&key, &key_size)) || FAILED(file->GetLoader(&loader)) ||
            FAILED(loader.As(&disk)) ||
            FAILED(disk->GetFilePathLengthFromKey(key, key_size, &length))) {
            return {};
        }
        std::wstring path(length, L'\0');
        if (FAILED(disk->GetFilePathFromKey(key, key_size, path.data(), length + 1))) {
            return {};
        }
        return {path, static_cast<int>(face->GetIndex())};
    }

private:
    /// The regular font of a family. Symbol fonts put pictures in the place of letters.
    void add(IDWriteFontCollection& all, UINT32 index) {
        ComPtr<IDWriteFontFamily> family;
        ComPtr<IDWriteFont> font;
        if (SUCCEEDED(all.GetFontFamily(index, &family)) &&
            SUCCEEDED(family->GetFirstMatchingFont(DWRITE_FONT_WEIGHT_NORMAL,
                                                   DWRITE_FONT_STRETCH_NORMAL,
                                                   DWRITE_FONT_STYLE_NORMAL, &font)) &&
            font->IsSymbolFont() == FALSE) {
            fonts_.push_back(font);
        }
    }

    ComPtr<IDWriteFactory> factory_;
    std::vector<ComPtr<IDWriteFont>> fonts_;
};

} // namespace

std::unique_ptr<FontCatalog> FontCatalog::of_system() {
    return std::make_unique<DirectWrite>();
}

} // namespace diorama::viewer
