// What a user asks the tools to do. Whatever is left out is chosen to show the model well.
#pragma once

#include "diorama/stage.hpp"

namespace diorama {

struct InputRequest {
    std::string file;
    std::string member;
    std::vector<std::string> data; ///< The last wins.
    std::string list_file;         ///< Names files that are known by number.
    bool hd = false;
    bool strict = false; ///< A missing or unreadable dependency is an error.
    Limits limits;
    const Files* mounted = nullptr; ///< The layers of all the above, when they are open already.
};

struct GroundRequest {
    /// Empty for an unseen plane; "none"; "flat"; or the path of a greyscale picture.
    std::string kind;
    float size = 1024;  ///< Of a height map, along X.
    float relief = 128; ///< From a height map's black to its white.
    std::optional<float> water;
};

struct PlayRequest {
    std::string sequence;
    std::optional<Time> time;
    std::optional<Time> duration;
    double fps = 30;
    int team = 0;
    std::string doodad_set;
    std::string actor;
    std::optional<int> difficulty;
    std::string save; ///< Where to save a map when its play ends.
    std::string restore;
    bool effects = true;
    std::size_t copies = 1;
    StageOptions stage;
    GroundRequest ground;
};

struct PictureRequest {
    int width = 512;
    int height = 512;
    int samples = 4;
    Color background{0x2B / 255.0F, 0x2F / 255.0F, 0x36 / 255.0F, 1};
    std::optional<Vec3> eye;
    std::optional<Vec3> target;
    std::optional<float> fov_degrees;
    std::optional<std::string> camera; ///< One of the model's or the map's own.
    bool turntable = false;
    bool lighting = true;
    bool lightmaps = true;
    Culling culling = Culling::portals;
    bool plan = false; ///< A building's floor plan, in place of its looks.
};

struct Request {
    InputRequest input;
    PlayRequest play;
    PictureRequest picture;
};

/// How a tool speaks while it works.
struct Observer {
    std::function<void(const Diagnostic&)> warn = [](const Diagnostic&) {};
    std::function<void(std::size_t done, std::size_t total)> progress = [](std::size_t,
                                                                           std::size_t) {};
};

} // namespace diorama
