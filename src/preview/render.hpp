// A request to a picture, a clip or a sound file.
#pragma once

#include "diorama/request.hpp"

namespace diorama {
class Renderer;
}

namespace diorama::preview {

/// What was chosen, which is all that is needed to ask for the same again.
struct Rendered {
    std::optional<std::size_t> sequence;
    std::string sequence_name;
    Time time{};
    Time duration{};
    std::size_t frames = 0; ///< Zero for sound alone.
    Camera camera;
    std::string driver;
    bool is_map = false;
};

/// The extension of `output` chooses what is made. On an error no file is left. A `renderer` that
/// is given saves starting one, and must have the samples asked for.
Result<Rendered> render(const Request& request, const std::filesystem::path& output,
                        const Observer& observer, Renderer* renderer = nullptr);

} // namespace diorama::preview
