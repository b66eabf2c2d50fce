// The game's tables that give events their meaning, read on first use and cached for the map.
#pragma once

#include "effects/decal.hpp"
#include "vfs/file_system.hpp"

namespace diorama::warcraft {

struct SoundRow {
    std::vector<std::string> files; ///< One is chosen at random.
    SoundCue cue;                   ///< Its volume, pitch and distances.
    float pitch_variance = 0;
};

struct DecalRow {
    std::string id;          ///< Its table and its key.
    effects::DecalLook look; ///< Without its texture.
    std::string texture_path;
    std::string water; ///< The splat row to use on water.
    std::string sound; ///< The label of a sound to play with it.
};

enum class DecalTable { splats, uber_splats };

/// A lookup that fails gives null and warns once: of the row, or of the tables if they are absent.
class EventTables {
public:
    /// `from` is the model that asks; flattened tables are sought beside it.
    EventTables(asset::Loader& loader, const vfs::Location& from) : loader_{loader}, from_{from} {}

    std::shared_ptr<const std::string> spawn_model(std::string_view key);
    std::shared_ptr<const DecalRow> decal(DecalTable table, std::string_view key);
    /// The row that takes a row's place on water, if it names one.
    std::shared_ptr<const DecalRow> on_water(const DecalRow& dry);
    /// This loads the row's texture.
    std::shared_ptr<const effects::DecalLook> look_of(const DecalRow& row);
    /// By an SND event's code, in the classic tables or else in Reforged's.
    std::shared_ptr<const SoundRow> event_sound(std::string_view code);
    std::shared_ptr<const SoundRow> labelled_sound(std::string_view label);

private:
    template <class T, class Make>
    std::shared_ptr<const T> cached(std::string_view kind, std::string_view key, const Make& make);

    asset::Loader& loader_;
    const vfs::Location& from_;
};

} // namespace diorama::warcraft
