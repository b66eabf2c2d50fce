#include "viewer/system/last_words.hpp"

namespace diorama::viewer {

int with_last_words_shown(const std::function<int()>& program) {
    return program();
}

} // namespace diorama::viewer
