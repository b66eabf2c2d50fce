// What to do with a file, for the calls that do a whole job. Each field is an option of the
// command, and docs/commands.md says more. Whatever is left out is chosen to show the file well.
#pragma once

#include "diorama/stage.hpp"

#include <functional>
#include <map>

namespace diorama {

/// Choices among what a model offers, by the name of the command's option: "doodad-set" or "actor".
/// Each is a name or an index.
using Variants = std::map<std::string, std::string, std::less<>>;

/// Paths are UTF-8.
struct InputRequest {
    std::string file;              ///< A path on disk, or a game path in the layers.
    std::string member;            ///< The file to take when `file` is an archive.
    std::vector<std::string> data; ///< Folders, archives and installations. The last wins.
    std::string list_file;         ///< Names the files that others know by number.
    bool hd = false;               ///< Prefers Reforged's HD art.
    bool strict = false;           ///< A missing or unreadable dependency is an error.
    Limits limits;
    /// Layers that are open already, such as the host's own. They take the place of `data`,
    /// `list_file`, `hd` and all that follows, and bring their own limits on what is read.
    const Files* mounted = nullptr;
    std::string encoding; ///< See `Files::set_encoding`. Empty names none.
    std::string product;  ///< See `Files::set_product` and the two calls after it.
    std::string locale;
    std::string tileset;
};

struct GroundRequest {
    /// Empty for an unseen plane; "none"; "flat"; or the path of a greyscale picture.
    std::string kind;
    float size = 1024;  ///< Of a height map, along X.
    float relief = 128; ///< From a height map's black to its white.
    std::optional<float> water;
};

struct PlayRequest {
    std::string sequence; ///< As in PlayOptions. Empty takes one that shows well.
    std::optional<Time> time;
    std::optional<Time> duration;
    double fps = 30;
    int team = 0;
    Variants variants;
    std::optional<int> difficulty; ///< Of a map.
    bool scripts = true;           ///< Whether a map's run.
    std::string save;              ///< Where to save a map when its play ends.
    std::string restore;           ///< A save to go on from.
    bool effects = true;           ///< Otherwise only meshes are drawn.
    std::size_t copies = 1;        ///< They stand in a grid, each at its own phase.
    StageOptions stage;
    GroundRequest ground;
    Appearance appearance;
};

struct PictureRequest {
    int width = 512;
    int height = 512;
    int samples = 4; ///< 1 or 4.
    Color background{0x2B / 255.0F, 0x2F / 255.0F, 0x36 / 255.0F, 1};
    std::optional<Vec3> eye; ///< These two are along the file's own axes.
    std::optional<Vec3> target;
    std::optional<float> fov_degrees;
    std::optional<std::string> camera; ///< One of the file's own, or "none" to frame all of it.
    bool turntable = false;            ///< Circles the model once during a clip.
    bool lighting = true;
    bool lightmaps = true;
    Culling culling = Culling::portals;
    bool plan = false;        ///< A building's floor plan, in place of its looks.
    std::optional<float> cut; ///< The height at which a map's plan is cut.
};

struct Request {
    InputRequest input;
    PlayRequest play;
    PictureRequest picture;
};

/// Hears of a job's warnings and progress while it runs.
struct Observer {
    std::function<void(const Diagnostic&)> warn = [](const Diagnostic&) {};
    std::function<void(std::size_t done, std::size_t total)> progress = [](std::size_t,
                                                                           std::size_t) {};
    /// A bake asks this many times a second, from any of its threads. Once it says yes, the bake
    /// fails with the code "stopped", and has written nothing.
    std::function<bool()> wants_stop = [] { return false; };
};

} // namespace diorama
