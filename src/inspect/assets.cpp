#include "inspect/assets.hpp"

#include "api/games.hpp"

namespace diorama::inspect {

bool is_model(const FoundFile& file, const vfs::FileSystem& data) {
    using vfs::FileKind;
    const FileKind kind = data.conventions().kind_of(file.location.path);
    if (kind != FileKind::other && kind != FileKind::model_or_part) {
        return kind == FileKind::model;
    }
    const Result<vfs::File> read = data.read(file.location);
    const asset::Format* format = read ? api::games().format_of(read->bytes) : nullptr;
    return format != nullptr ? format->can_play(read->bytes) : kind == FileKind::model_or_part;
}

} // namespace diorama::inspect
