// One model playing on a stage of its own, and builders of its tracks, emitters, events and tables.
#pragma once

#include "support/check.hpp"
#include "support/models.hpp"

namespace diorama::test {

using namespace std::chrono_literals;

/// Like `mdl`, and unless the blocks have their own: pivots at the origin, the texture white.png,
/// and one solid material.
std::string model(std::string_view blocks);

/// `track("Alpha", "Linear, 0: 1, 500: 0")`.
std::string track(std::string_view name, std::string_view inside);

/// A track that moves a node along +Y by 100 units in the second of "Stand".
std::string sliding();

/// A track that holds a node a quarter turn about Z in "Stand".
std::string quarter_turned();

/// `event("SNDxCRY", "100, 200")`. Nodes are numbered in the order in which they are written.
std::string event(std::string_view name, std::string_view keys, std::string_view fields = {});

/// A PRE2 emitter of white heads, two units across, that live for a second. It has no rate; later
/// `fields` win.
std::string emitter(std::string_view fields);

/// The fields of an emitter that squirts this many at the start of "Stand".
std::string burst(int count);

/// An SLK file from rows such as "BOOM Model=boom.mdl Scale=2".
std::string table(const std::vector<std::string>& rows);

/// `own`, over tables in which each family has a row:
/// - SPN: BOOM is a square that lasts 500 ms, KID is kid.mdl, and SELF is model.mdl;
/// - SND: CRY is 100 ms at half of full scale;
/// - SPL, FPT and UBR: MARK is white, 20 across, and lasts two seconds.
FileMap with_tables(FileMap own = {});

/// Blocks that use every kind of emitter and event, in both sequences, and the files that they
/// need.
std::string busy_blocks();
FileMap busy_files();

/// Like `front_view`, from above: +X is up and +Y is left.
FrameOptions top_view();

struct Setup {
    FileMap files = with_tables();
    StageOptions options;
    Limits limits;
    InstanceOptions instance;
};

/// A stage with one instance of "model.mdl". A reference that it gives holds until its next call.
class Playing {
public:
    explicit Playing(std::string_view blocks, const Setup& setup = {});

    /// Advances to a time, in one step.
    Playing& at(Time time);
    Playing& play(std::string sequence);

    const View& view(const FrameOptions& options = front_view());
    const std::vector<Item>& items(Pass pass) { return view().items(pass); }
    const std::vector<Sprite>& sprites() { return view().sprites; }
    /// Of all triangles in a pass, in the world.
    std::vector<LooseVertex> corners(Pass pass);
    /// Where the instance of one of the last view's mesh items is.
    Vec3 origin_of(const Item& item) const;
    Image picture(const FrameOptions& options = front_view()) const;

    Vec3 node(std::size_t object_id) const { return stage.pose(id).at(object_id).position; }
    /// When each event of the last step fired, in milliseconds.
    std::vector<double> fired() const;
    std::vector<std::string> warnings() { return codes(stage.take_warnings()); }

    Stage stage;
    InstanceId id;

private:
    Frame frame_;
};

/// Column 0 to 2 is an axis, and column 3 the origin.
Vec3 column(const Mat4& matrix, std::size_t index);

Box box_around(const std::vector<LooseVertex>& corners);

testing::AssertionResult near(Vec2 actual, Vec2 expected);
testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance = 0.01F);
testing::AssertionResult near(Color actual, Color expected);
testing::AssertionResult near(const Box& actual, const Box& expected);
testing::AssertionResult near(const Rgba& actual, const Rgba& expected);

constexpr Rgba black{0, 0, 0, 255};
constexpr Rgba white{255, 255, 255, 255};
constexpr Rgba red{255, 0, 0, 255};
constexpr Rgba green{0, 255, 0, 255};
constexpr Rgba blue{0, 0, 255, 255};

/// An atlas of two by two cells. Cell 1 is red and green over blue and white; the rest is grey.
std::string asymmetric_atlas();

/// Whether the middle 20 pixels of a picture show that cell, upright.
testing::AssertionResult shows_upright_cell(const Image& picture);

} // namespace diorama::test
