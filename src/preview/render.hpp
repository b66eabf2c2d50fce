// `render_file` for a file that is open already, so that several outputs cost one loading.
#pragma once

#include "diorama/preview.hpp"
#include "preview/preview.hpp"

namespace diorama::preview {

/// What a clip does with long stretches in which nothing happens. See idle.hpp.
enum class Idling { kept, shortened };

/// It follows the preview's request as that is now, and draws no floor plan.
Result<Rendered> render(Preview& preview, const std::filesystem::path& output,
                        const Observer& observer, Renderer* renderer, Idling idling);

} // namespace diorama::preview
