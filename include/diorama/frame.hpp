// One moment of a stage as plain data: all that a renderer needs, in the order to draw it.
//
// Experimental: the lists in a View follow the renderer, and may change between releases.
#pragma once

#include "diorama/event.hpp"
#include "diorama/material.hpp"
#include "diorama/sound.hpp"

#include <optional>
#include <span>
#include <string_view>
#include <variant>

namespace diorama {

struct Camera {
    Vec3 eye{400, -190, 240};
    Vec3 target{0, 0, 60};
    Vec3 up{0, 0, 1};
    float fov_degrees = 45; ///< Vertical.
    float near_clip = 0;    ///< Zero takes a small part of the distance to the target.
    float far_clip = 0;     ///< Zero is no far plane.
};

/// In pixels, from the top left.
struct Viewport {
    int x = 0;
    int y = 0;
    int width = 512;
    int height = 512;
};

/// The space that a light is confined to, such as that of a light in a map.
struct LightVolume {
    enum class Shape {
        box,     ///< From -1 to 1 on each axis.
        pyramid, ///< From the origin to the square from -1 to 1 in Y and Z at X = 1.
        everywhere,
    };

    Shape shape = Shape::box;
    Mat4 transform; ///< Takes the shape to the world.
    /// With both of these, it shines as an id Tech 4 light does, by the formula in docs/maps.md.
    const Texture* projection = nullptr; ///< Across X and Y of a box, or Y and Z of a pyramid.
    const Texture* falloff = nullptr;    ///< Along the third axis.
    UvTransform uv;                      ///< Of the projection. It may turn, scale evenly and move.
    Vec2 falloff_span{0, 1};             ///< Where that image begins and ends along a pyramid's X.
    bool casts_shadows = false;
    /// Above zero, a box lights nothing, and holds fog of its colour that hides what is this deep
    /// in it.
    float fog_depth = 0;
};

/// A surface gets ambient + color * max(0, N.L) from it. Only one with a volume can cast shadows.
struct Light {
    bool directional = false;
    Vec3 position; ///< For a directional light, the unit vector towards it.
    Vec3 color;
    Vec3 ambient;
    /// At distance d, a point light is divided by (1 + d / falloff) squared. It also fades out
    /// between `fade_start` and `fade_end`.
    float falloff = 1;
    float fade_start = 0;
    float fade_end = 0; ///< Zero is no end.
    /// With a volume, the three fields above are not used: the light fades to nothing at the
    /// volume's edge, by the formula in docs/maps.md. A pyramid gives no ambient light.
    std::optional<LightVolume> volume;
    /// For a spotlight with no volume. What lies in the unit direction D from it gets the share
    /// cone_axis . D + cone_offset, kept between 0 and 1.
    Vec3 cone_axis;
    float cone_offset = 1;
};

struct Sun {
    Vec3 towards{0, 0, 1}; ///< From the scene to the sun.
    Vec3 color{1, 1, 1};
};

/// The host's own light for the world. Fog is set by `FrameOptions::fog`.
struct Environment {
    /// None is a soft light that follows the camera, or that stands still among buildings.
    std::optional<Sun> sun;
    std::optional<Vec3> ambient; ///< None is a grey that suits that soft light.
    std::vector<Light> lights;   ///< Besides those of the models and maps.
};

/// Linear in the distance from the eye.
struct Fog {
    Color color;
    float start = 0;
    float end = 1;
};

/// A quad with corners at center +- right +- up; `top_left` is the UV at center - right + up.
struct Sprite {
    Vec3 center;
    Vec3 right;
    Vec3 up;
    Vec2 top_left;
    Vec2 bottom_right;
    Color color;
};

/// A vertex that is made anew for each frame, in world space.
struct LooseVertex {
    Vec3 position;
    Vec2 uv;
    Color color;
};

/// The light that one thing gets from the room that it is in.
struct RoomLight {
    float daylight = 1; ///< The share of the view's directional lights that arrives.
    Vec3 ambient;
    Vec3 color;
    Vec3 towards{0, 0, 1}; ///< Where `color` comes from, as a unit vector.
};

/// A run of one mesh's indices.
struct MeshPart {
    const Mesh* mesh = nullptr;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    bool operator==(const MeshPart&) const = default;
};

/// A vertex goes through its bones, which are in `View::bones`, and then through `transform`.
struct MeshCopy {
    Mat4 transform;
    RoomLight light;
    std::uint32_t first_bone = 0;
};

/// Some of `View::parts`, each drawn for some of `View::copies`. At most one of the two counts is
/// above one, so it fits in one draw call: several parts merged, or one part instanced.
struct MeshRange {
    std::uint32_t first_part = 0;
    std::uint32_t part_count = 1;
    std::uint32_t first_copy = 0;
    std::uint32_t copy_count = 1;
};

/// Part of `View::sprites`.
struct SpriteRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// Part of `View::vertices`, three a triangle: a ribbon's strip or a decal.
struct TriangleRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// The points center + x axes[0] + y axes[1] + z axes[2] for unit vectors (x, y, z). The axes are
/// at right angles, and none is zero. Its texture is a sphere map, and it is not lit.
struct Ellipsoid {
    Vec3 center;
    std::array<Vec3, 3> axes;
    bool inside_only = false; ///< It shows only over what is drawn already and lies inside it.
};

/// What an item was made from, for picking and for explaining a frame. Its text is static.
struct Source {
    InstanceId instance = InstanceId::none;
    int depth = 0;
    std::string_view kind; ///< Such as "layer" or "particles"; docs/commands.md lists them.
    int index = -1;        ///< The geoset, or the emitter among those of its kind.
    int layer = -1;        ///< Within its material.
    int filter = -1;       ///< The filter mode, by the format's own number.
    std::string_view filter_name;
    int priority = 0;
};

/// One thing to draw.
struct Item {
    std::variant<MeshRange, SpriteRange, TriangleRange, Ellipsoid> geometry;
    Material material;
    Source source;
};

/// Something that exists but is not drawn now.
struct Skipped {
    Source source;
    std::string_view reason;
};

/// In drawing order. Decals lie on what is solid, and need a depth bias towards the eye.
enum class Pass { sky, solid, decal, water, blended };
constexpr std::array all_passes{Pass::sky, Pass::solid, Pass::decal, Pass::water, Pass::blended};
const char* to_string(Pass pass);

/// Where a camera is in a building. Groups are its rooms and the parts of its shell, by index.
struct Whereabouts {
    InstanceId building = InstanceId::none;
    std::optional<std::size_t> group; ///< None outdoors.
    std::vector<std::size_t> visible_groups;
    std::vector<std::size_t> loaded_groups;
};

/// What one camera sees.
struct View {
    SceneId scene = SceneId::world;
    Camera camera;
    Mat4 world_to_eye; ///< The eye looks down -Z, with Y up.
    Mat4 projection;   ///< To OpenGL's clip space.
    Viewport viewport;
    std::optional<Color> background; ///< None keeps what earlier views drew.
    std::vector<Light> lights;       ///< The first is the sun. None when lighting is off.
    std::optional<Fog> fog;

    std::array<std::vector<Item>, all_passes.size()> passes;
    std::vector<Item> casters;  ///< Not seen, but they cast shadows, as solid items do.
    std::vector<View> backdrop; ///< At most one, which is drawn first: the view from a portal sky.
    std::vector<MeshPart> parts;
    std::vector<MeshCopy> copies;
    std::vector<Mat4> bones;
    std::vector<Sprite> sprites;
    std::vector<LooseVertex> vertices;
    std::vector<Skipped> skipped; ///< Filled on request.
    std::vector<Whereabouts> buildings;
    std::vector<std::shared_ptr<const void>> holds; ///< Keeps streamed groups loaded.

    const std::vector<Item>& items(Pass pass) const {
        return passes[static_cast<std::size_t>(pass)];
    }
};

/// Its spans and pointers stay valid until the stage next changes. Build into the same Frame each
/// time to reuse its memory.
struct Frame {
    Time time{};
    int width = 0;
    int height = 0;
    std::span<const Event> events; ///< Those of the last step.
    std::span<const SoundCue> sounds;
    std::vector<View> views; ///< The world, its further views, then the camera scenes.
};

/// What is left out of a view: meshes that are hidden by walls or outside the picture, only those
/// outside the picture, or nothing.
enum class Culling { portals, frustum, none };

/// The world through a further camera, such as for a split screen or a second eye.
struct ExtraView {
    Camera camera;
    Viewport viewport;
    std::optional<Color> background; ///< None draws over what is behind.
};

struct FrameOptions {
    Camera camera;
    int width = 512;
    int height = 512;
    Color background{0, 0, 0, 0};
    std::optional<Fog> fog; ///< A building's own fog replaces it indoors.
    Color veil{0, 0, 0, 0}; ///< Laid over the world, as far as its alpha says.
    Culling culling = Culling::portals;
    /// Set it to false for a window. Building a frame then never waits: rooms load in the
    /// background, nearest first, and appear when they are ready.
    bool wait_for_rooms = true;
    bool lighting = true;      ///< Without it, every surface is fully bright.
    bool effects = true;       ///< Without them, only the meshes of added instances are drawn.
    bool list_skipped = false; ///< Fills `View::skipped`.
    bool lightmaps = true;     ///< Without them, a baked building shows its vertex light.
    Environment environment;
    /// Each model is posed once for all the views, and only its billboards turn for each.
    std::vector<ExtraView> extra_views;
};

/// The corners of a sprite's two triangles.
std::array<LooseVertex, 6> triangles_of(const Sprite& sprite);

/// How many `triangle` has to give for an item of this view.
std::size_t triangle_count(const View& view, const Item& item);

/// One of an item's triangles in world space, skinned, with its material's UV transform applied.
/// An ellipsoid is cut into a few hundred.
std::array<LooseVertex, 3> triangle(const View& view, const Item& item, std::size_t index);

} // namespace diorama
