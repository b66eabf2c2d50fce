#include "api/codes.hpp"

#include <array>

namespace diorama::api {
namespace {

using enum Grade;

// clang-format off
constexpr auto all = std::to_array<FindingCode>({
    // Any file
    {"unreadable", error,
     "Nothing in it can be used.",
     "Export it again, or take it from a sound copy."},
    {"cut-off", error,
     "The games refuse a file that ends early.",
     "Export it again, or take it from a sound copy."},
    {"damaged", severe,
     "Part of the file is lost or misread, and other programs may refuse it.",
     "Convert it to its own format, which writes what can be read, and look at the result."},
    {"oddity", warning,
     "Another program may read it otherwise.",
     "Save it again from an editor."},
    {"texture-missing", severe,
     "The surface is drawn green or not at all, and the model may not load.",
     "Import the file at that very path, or correct the path."},
    {"model-missing", severe,
     "The model that should appear there does not.",
     "Import the file at that very path, or correct the path."},
    {"sound-missing", severe,
     "Nothing is heard.",
     "Import the file at that very path, or correct the path."},
    {"file-missing", severe,
     "A part of it is absent.",
     "Put the file at that very path, or mount its folder with --data."},
    {"loose-match", warning,
     "A game looks only at the path that is named, and the file that was taken may be another.",
     "Move the file to that very path, or correct the path."},
    {"event-row-missing", warning,
     "The event does nothing.",
     "Correct the last four letters of its name, or add the row to the table."},
    {"import-unused", unused,
     "It makes the download larger. A name that a script puts together cannot be seen here.",
     "Remove it, once you are sure."},

    // BLP1 textures
    {"blp-header", warning,
     "The classic game may misread it.",
     "Convert it to PNG and back."},
    {"blp-size", warning,
     "The classic game shrinks what is over 512, and some cards need powers of two.",
     "Resize it, unless it is for Reforged or an interface."},
    {"blp-mipmaps", warning,
     "From afar it turns black or wrong.",
     "Convert it to PNG and back."},
});
// clang-format on

} // namespace

std::span<const FindingCode> codes() {
    return all;
}

} // namespace diorama::api
