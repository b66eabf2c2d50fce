#include "output/portable_name.hpp"

#include "core/listing.hpp"
#include "core/text.hpp"

namespace diorama::output {
namespace {

/// Windows takes these for devices, with any extension and with spaces before that.
bool is_device(std::string_view name) {
    std::string stem = core::lower_case(name.substr(0, name.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    return core::is_among(stem, "con prn aux nul conin$ conout$") ||
           (stem.size() > 3 && core::is_among(stem.substr(0, 3), "com lpt") &&
            core::is_among(stem.substr(3), "1 2 3 4 5 6 7 8 9 \u00B9 \u00B2 \u00B3"));
}

} // namespace

std::string portable_name(std::string name) {
    for (char& letter : name) {
        const bool is_control = static_cast<unsigned char>(letter) < ' ' || letter == '\x7F';
        if (is_control || std::string_view{R"(<>:"|?*/\)"}.find(letter) != std::string_view::npos) {
            letter = '_';
        }
    }
    if (name.ends_with('.') || name.ends_with(' ')) {
        name.back() = '_';
    }
    return is_device(name) ? '_' + name : name;
}

} // namespace diorama::output
