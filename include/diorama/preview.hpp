// A picture, a clip or the sound of any file, in one call. It is part of diorama::render.
#pragma once

#include "diorama/renderer.hpp"
#include "diorama/request.hpp"

namespace diorama {

/// What was chosen, which is all that is needed to ask for the same again.
struct Rendered {
    std::optional<std::size_t> sequence;
    std::string sequence_name;
    Time time{};
    Time duration{};
    std::size_t frames = 0; ///< Zero for sound alone.
    Camera camera;          ///< Along the file's own axes.
    std::string driver;
    bool is_map = false;
};

/// Does what `diorama render` does. It chooses the sequence, the moment and the camera that the
/// request leaves open, and the extension of `output` chooses what is made. On an error no file is
/// left. To save starting a renderer for each file, pass one that has the samples asked for.
Result<Rendered> render_file(const Request& request, const std::filesystem::path& output,
                             const Observer& observer = {}, Renderer* renderer = nullptr);

/// The same picture as in a PNG, in memory.
Result<Image> render_picture(const Request& request, const Observer& observer = {},
                             Renderer* renderer = nullptr);

} // namespace diorama
