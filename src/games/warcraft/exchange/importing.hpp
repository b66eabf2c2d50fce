// What the parts of an import share. They are called in the order in which they stand here.
#pragma once

#include "games/warcraft/exchange/carried.hpp"
#include "games/warcraft/exchange/companions.hpp"
#include "games/warcraft/exchange/timeline.hpp"
#include "games/warcraft/play/load_context.hpp"

namespace diorama::warcraft {

struct Importing {
    const model::Model& source;
    const LoadContext& context; ///< Its records are `out`.
    const ConvertOptions& options;
    std::string stem;  ///< Of the output's name.
    glm::mat4 to_game; ///< From the source's axes and units.
    Carried carried;
    Timeline timeline;
    ChannelIndex channels;
    mdx::Model& out;
    Pictures& pictures;
    std::set<std::string>& losses;

    bool is_classic() const { return out.version == 800; }
    /// Gives a node the next id, and its pivot. The ids are put in the game's order at the end.
    mdx::Node node(std::string name, std::uint32_t kind, std::int32_t parent, glm::vec3 pivot);
};

/// Where the source's nodes went. MDX has no bind matrices: a node rests unturned at its pivot, and
/// the vertices are stored as they then lie.
struct Rig {
    std::vector<glm::mat4> binds;      ///< By node: from it to the game's model, at that rest.
    std::vector<glm::mat4> skins;      ///< By skin: from its vertices to the game's model.
    std::vector<std::int32_t> holders; ///< By node: the id of the record that it moves with.
    std::map<std::int32_t, std::int32_t> bones; ///< By holder, for those that carry vertices.
    /// By node: whether it, or one above it, takes keys from its properties in place of the clips'.
    std::vector<bool> has_own_keys;
    /// The place of each event that a name made, and that name, such as "SNDxDFOO@Death:300".
    std::vector<std::pair<std::size_t, std::string>> named_events;
};

/// Before the first sequence. A named event has a key here until it gets its own.
constexpr std::int32_t unplayed_ms = 0;

/// Whether its mesh becomes geosets, and is no marker.
bool is_drawn(const model::Model& source, std::size_t node);

Rig import_nodes(Importing& importing);

/// Turns the source's materials into records, each when it is first asked for.
class MaterialImporter {
public:
    explicit MaterialImporter(Importing& importing);

    std::int32_t material(std::size_t index);
    /// The id that a material had when it was exported. It is `no_id` when no material has it now.
    std::int32_t carried_material(std::int32_t old_id);
    /// With its colour multiplied in.
    std::int32_t base_texture(std::size_t index);

private:
    using Use = std::optional<model::TextureUse>;

    const Texture* picture(const Use& use);
    /// `make` is called when no texture has this key yet.
    std::int32_t texture(const std::string& key, std::string_view name, const Use& use,
                         const std::function<Image()>& make);
    std::int32_t replaceable(std::uint32_t id);
    std::int32_t emission_texture(const model::Material& from);
    mdx::Material from_carried(std::size_t index, mdx::Material material);
    mdx::Layer base_layer(std::size_t index);
    void animate_uvs(std::size_t index, mdx::Layer& layer);
    mdx::Material classic(std::size_t index);
    mdx::Material physical(std::size_t index);

    Importing& importing_;
    std::map<std::size_t, Texture> decoded_;
    std::map<std::string, std::int32_t> textures_;
    std::map<std::string, std::string> paths_; ///< By key.
    std::map<std::size_t, std::int32_t> materials_;
    std::map<std::pair<model::Extras, std::string>, std::size_t> originals_;
};

/// Whether a material's UVs move, so that its transform is not baked into them.
bool has_moving_uvs(const ChannelIndex& channels, std::size_t material);

/// A vertex of the result, and where it came from.
struct Probe {
    std::size_t geoset = 0;
    std::size_t vertex = 0;
    std::size_t node = 0;
    const model::Surface* surface = nullptr;
    std::size_t source_vertex = 0;
};

/// Answers with a spread of vertices, by which to compare poses.
std::vector<Probe> import_geosets(Importing& importing, const Rig& rig,
                                  MaterialImporter& materials);

/// Lights, cameras, emitters and ribbons.
void import_effects(Importing& importing, const Rig& rig, MaterialImporter& materials);

/// Once the sequences are final. An event that then has no key becomes a helper.
void key_named_events(Importing& importing, const Rig& rig);

/// Sets every extent, and answers with how far any probe ever is from where the source has it.
float measure(Importing& importing, std::span<const Probe> probes);

} // namespace diorama::warcraft
