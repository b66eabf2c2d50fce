// All that the rest of the program knows of a game. Each folder of src/games defines one Game.
#pragma once

#include "asset/part_kind.hpp"
#include "asset/variant.hpp"
#include "diorama/finding.hpp"
#include "vfs/file_system.hpp"

namespace diorama {
struct ConvertOptions;
}

namespace diorama::model {
struct Model;
}

namespace diorama::asset {

class Asset;
class Document;
class Loader;
struct Written;

/// A kind of file.
struct Format {
    std::vector<vfs::Extension> extensions;
    /// Whether a file is of this format, by its content alone.
    bool (*sniff)(core::ByteView bytes) = nullptr;
    /// Parses it. The loader takes its warnings, and must outlive the document.
    Result<std::unique_ptr<Document>> (*open)(vfs::File file, Loader& loader) = nullptr;
    /// Whether such a file can be shown, told without parsing it. Null means never.
    bool (*plays)(core::ByteView bytes) = nullptr;
    /// It has no signature, so every format that has one is asked first.
    bool is_guessed = false;
    /// Unless there are none, a file that the user did not name is guessed at only with one of
    /// these extensions.
    std::vector<std::string_view> guessed_from;
    /// Makes a file of this format, which will be called `name`, from the model of a document of
    /// another. All that it lacks is a warning. Null where that cannot be done.
    Result<Written> (*from_model)(model::Model model, std::string_view name,
                                  const ConvertOptions& options, Document& source) = nullptr;

    bool can_play(core::ByteView bytes) const { return plays != nullptr && plays(bytes); }
};

/// For `Format::plays`.
inline bool always(core::ByteView /*bytes*/) {
    return true;
}

/// What `check` makes of a warning from loading, where that is not a finding of the same code.
struct WarningRule {
    enum class Use {
        ignore,     ///< It is about Diorama, or the format's own check says it better.
        wants_game, ///< It is a fault only when a game is mounted, since the game may have the
                    ///< file.
        damage,     ///< Part of the file is lost.
    };
    std::string_view code;
    Use use = Use::ignore;
    std::string_view lacking; ///< For `wants_game`: what to call it, in place of the message.
};

/// What a game can tell of a file in an upload by its path, for finding the files that nothing
/// uses.
struct FileRole {
    bool shows_its_uses = false; ///< A model, all of whose textures and sounds `check` sees.
    bool marks_map = false;      ///< The folder or archive that holds it is a map.
    bool is_implied = false;     ///< The game loads it without anything naming it.
    bool lists_files = false;    ///< It names files without using them.
    bool names_files = false;    ///< A model whose text may name files that it uses.
    std::string follows;         ///< It is used when the file with this stem is.
};

struct Game {
    std::vector<Format> formats;
    vfs::GameLayout layout;
    std::vector<const Variant*> variants;
    std::vector<PartKind> part_kinds; ///< In the order in which the viewer lists them.

    // For `check`.
    std::span<const FindingCode> codes;
    std::vector<WarningRule> warning_rules;
    std::vector<std::string_view> stock_folders; ///< The top folders of its own files.
    std::vector<std::string_view> signs;         ///< Files that every installation has.
    /// The path is folded, and counts from the top of the upload.
    FileRole (*role_of)(std::string_view path) = nullptr;

    /// A patch of its terrain, for `--ground terrain`.
    std::shared_ptr<const Asset> (*ground)(Loader& loader) = nullptr;
};

/// Some games as one. All of it is immutable.
class Games {
public:
    explicit Games(std::vector<Game> games);

    std::span<const Game> all() const { return games_; }
    const vfs::Conventions& conventions() const { return conventions_; }
    std::span<const Variant* const> variants() const { return variants_; }
    std::span<const FindingCode> codes() const { return codes_; }

    /// These four give null when there is none.
    const Format* format_of(core::ByteView bytes) const;
    const Variant* variant(std::string_view name) const;
    const FindingCode* code(std::string_view code) const;
    const WarningRule* warning_rule(std::string_view code) const;

    std::span<const PartKind> part_kinds() const { return part_kinds_; }
    /// For a `Source::kind`. One that no game declares is called by its name.
    PartKind part_kind(std::string_view name) const;

private:
    std::vector<Game> games_;
    std::vector<Format> formats_; ///< In the order in which they are asked.
    vfs::Conventions conventions_;
    std::vector<const Variant*> variants_;
    std::vector<FindingCode> codes_;
    std::vector<WarningRule> warning_rules_;
    std::vector<PartKind> part_kinds_;
};

} // namespace diorama::asset
