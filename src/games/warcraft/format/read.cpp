#include "games/warcraft/format/read.hpp"

#include "games/warcraft/format/readers.hpp"

namespace diorama::warcraft::mdx {

Result<Model> read_model(core::ByteView bytes, std::string_view name, core::Warnings& warnings) {
    if (is_mdx(bytes)) {
        return read_mdx(bytes, name, warnings);
    }
    if (is_mdl(bytes)) {
        return read_mdl(bytes, name, warnings);
    }
    return core::error("not-a-model", {name, 0},
                       bytes.empty() ? "the file is empty"
                                     : "the file starts with neither MDLX nor an MDL block such as "
                                       "Version { FormatVersion 800, }");
}

} // namespace diorama::warcraft::mdx
