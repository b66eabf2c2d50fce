// What a program has to say when it ends, for a user who started it without a console.
#pragma once

#include <functional>

namespace diorama::viewer {

/// Runs `program`, and gives its exit status. On Windows, where nothing may be listening to its
/// standard streams, what it printed is then shown in a message box.
int with_last_words_shown(const std::function<int()>& program);

} // namespace diorama::viewer
