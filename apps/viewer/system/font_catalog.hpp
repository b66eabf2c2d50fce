// The fonts that are installed, numbered from the one that suits a window best.
#pragma once

#include <filesystem>
#include <memory>

namespace diorama::viewer {

struct FontFile {
    std::filesystem::path path; ///< Empty for a font that lies in no file.
    int index = 0;              ///< Within a collection.
};

class FontCatalog {
public:
    static std::unique_ptr<FontCatalog> of_system();
    virtual ~FontCatalog() = default;

    virtual std::size_t size() const = 0;
    virtual bool has_letter(std::size_t font, char32_t letter) const = 0;
    virtual FontFile file_of(std::size_t font) const = 0;
};

} // namespace diorama::viewer
