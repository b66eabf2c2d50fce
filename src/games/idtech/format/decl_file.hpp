// Splitting one file into its declarations, and reading the pairs of one.
#pragma once

#include "games/idtech/format/decls.hpp"

namespace diorama::idtech {

struct DeclFolder {
    std::string_view path;
    std::string_view extension;
    std::string_view usual_type; ///< Of a declaration that names none.
};

/// In the order in which they are scanned.
std::span<const DeclFolder> decl_folders();

DeclType decl_type(std::string_view word);

struct DeclFile {
    struct Entry {
        std::string_view type; ///< Its type word, as the games spell it.
        Decl decl;
    };
    /// Text that was passed over, and the canonical name that it seems to have meant.
    struct Slip {
        std::string name;
        Diagnostic warning;
    };

    std::vector<Entry> entries;
    std::vector<Slip> slips;
    std::optional<Diagnostic> cut_short; ///< Why the scan ended before the file did.
};

/// Whether the file starts as declarations do.
bool is_decl_file(core::ByteView bytes);

/// The file's extension decides the type of declarations that name none.
DeclFile scan_decls(const vfs::File& file);

/// What an entityDef or mapDef itself writes, `inherit` keys included.
Args read_pairs(const Decl& decl, core::Warnings& warnings);

/// A warning at one of a declaration's lines.
Diagnostic warning_in(const Decl& decl, int line, std::string code, std::string_view message,
                      std::string advice = {});

} // namespace diorama::idtech
