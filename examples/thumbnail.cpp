// usage: thumbnail FILE OUT.png
// A framed picture of any model, building or map, on a transparent background.
#include <diorama/preview.hpp>

#include <iostream>

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
int main(int count, char** words) {
    if (count != 3) {
        std::cerr << "usage: thumbnail FILE OUT.png\n";
        return 2;
    }
    const diorama::Request request{.input = {.file = words[1]},
                                   .picture = {.background = {0, 0, 0, 0}}};
    const auto made = diorama::render_file(request, words[2]);
    std::cerr << (made ? "" : to_string(made.error()) + '\n');
    return made ? 0 : 1;
}
