// An actor as it is now: a tree of ellipsoids, with points and triangles on them.
#pragma once

#include "games/ecstatica/play/fixed.hpp"

#include <optional>
#include <vector>

namespace diorama::ecstatica {

/// What an action can change about a part, and leave behind for the next to put right.
enum Property : unsigned { target, angles, offset, centre, half_axes, colour, property_count };

struct Part {
    static constexpr int box = 0x1;
    static constexpr int shadow = 0x2;
    static constexpr int fixed_offset = 0x4;
    static constexpr int fixed_centre = 0x8;
    static constexpr int loose = 0x10;
    static constexpr int limb = 0x20;
    static constexpr int smoke = 0x40;
    static constexpr int twists_with_end = 0x80;
    static constexpr int pinned = 0x100;
    static constexpr int absolute = 0x200;
    static constexpr int hidden = 0x400;
    static constexpr int from_base = 0x4000;

    /// By Property; a colour is in x.
    using Values = std::array<Vector, property_count>;
    static constexpr Values blank{Vector{0}, Vector{0}, Vector{0},
                                  Vector{0}, Vector{0}, Vector{1, 0, 0}};

    int id = -1;     ///< -1 once it is cut off.
    int parent = -1; ///< These two are indices among the thing's parts.
    std::vector<int> children;
    Values now = blank;
    Values rest = blank;
    int flags = 0;
    int rest_flags = 0;
    unsigned touched = 0; ///< A bit per Property.
    unsigned stale = 0;
    Vector offset_ratio{0};
    Vector centre_ratio{0};

    int type = 4;
    int shade = one;
    int texture = -1;
    int aim = -1; ///< The point that it stretches to.
    Vector display_point{0};
    Matrix frozen; ///< What it inherits while it is loose.

    // As last solved.
    Vector joint{0};
    Matrix matrix;
    Vector middle{0};
    bool solved = false;

    bool has(int flag) const { return (flags & flag) != 0; }
};

struct Point {
    int id = -1;
    int part = -1; ///< An index.
    Vector offset{0};
};

struct Face {
    static constexpr int two_sided = 0x1;
    static constexpr int hidden = 0x400;

    int id = -1;
    std::array<int, 4> points{-1, -1, -1, -1}; ///< Ids; a quad has the fourth.
    int front = 15;
    int back = 13;
    int shade = one;
    int flags = 0;
    int lit_as = -1;
    int texture = -1;
    std::array<int, 8> uvs{};
};

struct Grip {
    Vector offset{0};
    Vector angles{0};
};

struct Thing {
    static constexpr int visible = 0x8; ///< In its flags.
    static constexpr int backdrop = 0x400;
    static constexpr int follows_held = 0x1; ///< In its state: what it holds may drive it.
    static constexpr int reorients = 0x20;

    int actor = -1;
    Space space; ///< Its axes are those of `turned_by`, unless it is held.
    Vector turned_by{0};
    int flags = 0;
    int state = 0;
    Space base;
    Vector travel{0};
    Vector turn{0};
    Vector start_position{0};

    std::vector<Part> parts; ///< Parents first.
    std::vector<Point> points;
    std::vector<Face> faces;
    int anchor = -1; ///< An index; -1 is the first root.
    Vector anchor_middle{0};

    Grip grip;
    Grip left_grip;
    Thing* holder = nullptr;
    int holding_part = -1; ///< An index among the holder's parts.
    bool in_left_hand = false;

    bool over_limit =
        false; ///< It had no room for a part, a point, a face, an action or a fellow actor.

    int repertoire = -1;
    int default_repertoire = -1;
    int end_action = -1;
    enum Code { hurt, hits, starts, picked_up, dies };
    std::array<int, 5> codes{-1, -1, -1, -1, -1};

    /// Each is null when there is none with this id.
    Part* part(int id);
    Point* point(int id);
    Face* face(int id);
    /// As last solved; none when its part is cut off.
    std::optional<Vector> place_of(int point_id) const;

    /// Whether a list of this size may grow. When not, it sets `over_limit`.
    bool has_room(std::size_t size, std::size_t most) {
        over_limit = over_limit || size >= most;
        return size < most;
    }

    /// `parent` is null for a root. It does nothing when the id is taken.
    void add_part(int id, const Part* parent);
    void cut(Part& part);
    /// A new child comes straight after its parent, so later siblings come first.
    std::vector<int> draw_order() const;
    /// The middle and the end of the limb that a part could top.
    std::optional<std::array<int, 2>> limb_below(const Part& top) const;

    /// Keeps the ratios, and rescales what hangs on half-axes. It does not mark it as touched.
    void set(Part& part, Property property, Vector value);
    void set_angles(Vector value);

    /// Restates a part's target and angles in the frame that these flags name, without a jump.
    void change_frame(Part& part, int frame_flags) const;
    Space frame_of(const Part& part) const;

    void rebase();
    /// Moves what an earlier action left behind, and this one has not touched, towards rest.
    void relax(int share);
    /// Its flags stay.
    void reset_to_rest();

    /// Places every part. A holder must be solved first.
    void solve();
    /// The matrix that a part's parent gives it.
    Matrix parent_matrix(const Part& part) const {
        return part.parent < 0 ? space.axes : parts[part.parent].matrix;
    }
    /// These two keep the pose.
    void make_limb(Part& top);
    void unmake_limb(Part& top);
};

} // namespace diorama::ecstatica
