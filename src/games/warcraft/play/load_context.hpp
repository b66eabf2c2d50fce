// What every part of a model needs while it is built from its records.
#pragma once

#include "asset/loader.hpp"
#include "games/warcraft/format/records.hpp"

namespace diorama::warcraft {

struct LoadContext {
    const mdx::Model& records;
    const vfs::File& file;
    asset::Loader& loader;

    /// Once per code and file: the message speaks of the first case.
    void warn(std::string code, std::string message, std::string advice = {}) const {
        loader.warnings().add_once(file.name, core::warning(std::move(code), {file.name},
                                                            std::move(message), std::move(advice)));
    }
};

/// Whether an id from a file is an index of `items`.
template <class Items>
bool indexes(std::int64_t id, const Items& items) {
    return id >= 0 && id < std::ssize(items);
}

} // namespace diorama::warcraft
