// The installed fonts that Dear ImGui can draw, each read when a letter first needs it.
#pragma once

#include "core/bytes.hpp"
#include "viewer/system/font_catalog.hpp"

#include <map>

namespace diorama::viewer {

class SystemFonts {
public:
    struct Font {
        core::Bytes bytes;
        int index = 0;         ///< Within a collection.
        float line_height = 1; ///< In ems.
    };

    /// The first that has the letter; null when none does. It lives as long as this.
    Font* with(char32_t letter);

private:
    std::unique_ptr<FontCatalog> installed_ = FontCatalog::of_system();
    std::map<std::size_t, Font> read_; ///< By their number. One that is of no use is empty.
};

} // namespace diorama::viewer
