// The fonts that are installed, as fontconfig orders them.
#pragma once

#include "core/bytes.hpp"

#include <map>
#include <memory>

struct _FcFontSet; // NOLINT(bugprone-reserved-identifier,readability-identifier-naming): its name.

namespace diorama::viewer {

class SystemFonts {
public:
    struct Font {
        core::Bytes bytes;
        int index = 0; ///< Within a collection.
    };

    SystemFonts();

    /// The first that has the letter and that Dear ImGui can draw; null when none does. It lives as
    /// long as this.
    Font* with(char32_t letter);

private:
    std::unique_ptr<_FcFontSet, void (*)(_FcFontSet*)> installed_;
    std::map<int, Font> read_; ///< By their place in `installed_`. One that is of no use is empty.
};

} // namespace diorama::viewer
