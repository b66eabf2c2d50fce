#include "support/playing.hpp"

#include "core/bytes.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "diorama/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::test {
namespace {

std::string steady_wav() {
    constexpr std::uint32_t rate = 48'000;
    constexpr std::uint32_t count = rate / 10;
    core::ByteWriter wav;
    const auto put = [&](const auto&... values) { (wav.write(values), ...); };
    put(core::tag("RIFF"), 36 + 2 * count, core::tag("WAVE"));
    put(core::tag("fmt "), std::uint32_t{16}, std::uint16_t{1}, std::uint16_t{1}, rate, 2 * rate,
        std::uint16_t{2}, std::uint16_t{16});
    put(core::tag("data"), 2 * count);
    for (std::uint32_t i = 0; i < count; ++i) {
        put(std::int16_t{16'384});
    }
    return std::string{core::as_text(wav.finish())};
}

Files files_for(std::string_view blocks, const Setup& setup) {
    FileMap files = setup.files;
    files.try_emplace("model.mdl", model(blocks));
    return files_of(files, setup.limits);
}

template <class Number, std::size_t count, class Plain>
testing::AssertionResult all_near(const Plain& actual, const Plain& expected, Number tolerance) {
    const auto found = std::bit_cast<std::array<Number, count>>(actual);
    const auto wanted = std::bit_cast<std::array<Number, count>>(expected);
    const auto close = [&](Number a, Number b) { return std::abs(a - b) <= tolerance; };
    return testing::AssertionResult{std::ranges::equal(found, wanted, close)}
           << fmt::format("found {}; expected {}", fmt::join(found, ", "), fmt::join(wanted, ", "));
}

} // namespace

std::string model(std::string_view blocks) {
    std::string text{blocks};
    const auto unless_own = [&](std::string_view word, const std::string& block) {
        text += blocks.find(word) == std::string_view::npos ? block : "";
    };
    constexpr int pivot_count = 12;
    unless_own("PivotPoints",
               fmt::format("PivotPoints {} {{ {} }}\n", pivot_count,
                           fmt::join(std::vector<std::string>(pivot_count, "{ 0, 0, 0 },"), " ")));
    unless_own("Bitmap", textures({"white.png"}));
    unless_own("Materials", materials({layer("None", 0)}));
    return mdl(text);
}

std::string track(std::string_view name, std::string_view inside) {
    return fmt::format("{} {} {{ {}, }} ", name, std::ranges::count(inside, ':'), inside);
}

std::string sliding() {
    return track("Translation", "Linear, 0: { 0, 0, 0 }, 1000: { 0, 100, 0 }");
}

std::string quarter_turned() {
    return track("Rotation", "DontInterp, 0: { 0, 0, 0.70710678, 0.70710678 }");
}

std::string event(std::string_view name, std::string_view keys, std::string_view fields) {
    return fmt::format("EventObject \"{}\" {{ {} EventTrack 1 {{ {}, }} }}\n", name, fields, keys);
}

std::string emitter(std::string_view fields) {
    return fmt::format(R"(ParticleEmitter2 "emitter" {{ Unshaded, LifeSpan 1, Time 0.5, TextureID 0,
        SegmentColor {{ Color {{ 1, 1, 1 }}, Color {{ 1, 1, 1 }}, Color {{ 1, 1, 1 }}, }}
        Alpha {{ 255, 255, 255 }}, ParticleScaling {{ 1, 1, 1 }}, {} }}
        )",
                       fields);
}

std::string burst(int count) {
    return "Squirt, " + track("EmissionRate", fmt::format("DontInterp, 0: {}", count));
}

std::string table(const std::vector<std::string>& rows) {
    std::vector<std::string_view> columns{"Name"};
    std::string cells;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        for (const std::string_view cell : core::split(rows[y], " ")) {
            const std::size_t mark = cell.find('=');
            const bool is_key = mark == std::string_view::npos;
            const std::string_view name = is_key ? "Name" : cell.substr(0, mark);
            const std::string_view value = is_key ? cell : cell.substr(mark + 1);
            if (std::ranges::count(columns, name) == 0) {
                columns.push_back(name);
            }
            const char* quote = core::parse_number<float>(value) ? "" : "\"";
            cells += fmt::format("C;X{};Y{};K{}{}{}\r\n",
                                 std::ranges::find(columns, name) - columns.begin() + 1, y + 2,
                                 quote, value, quote);
        }
    }
    std::string text = "ID;PWXL;N;E\r\n";
    for (std::size_t x = 0; x < columns.size(); ++x) {
        text += fmt::format("C;X{};Y1;K\"{}\"\r\n", x + 1, columns[x]);
    }
    return text + cells + "E\r\n";
}

FileMap with_tables(FileMap own) {
    const std::string mark = "MARK Dir=Art file=mark Scale=10 Decay=1 ";
    own.insert({
        {"Splats/SpawnData.slk",
         table({"BOOM Model=boom.mdl", "KID Model=kid.mdl", "SELF Model=model.mdl"})},
        {"Splats/SplatData.slk", table({mark + "Lifespan=1"})},
        {"Splats/UberSplatData.slk", table({mark + "BirthTime=1"})},
        {"UI/SoundInfo/AnimLookups.slk", table({"CRY SoundLabel=Cry"})},
        {"UI/SoundInfo/AnimSounds.slk", table({"Cry FileNames=cry.wav Volume=127"})},
        {"boom.mdl",
         model(R"(Sequences 1 { Anim "Birth" { Interval { 4000, 4500 }, } })" + quad(0))},
        {"Art/mark.png", png(1, {white})},
        {"cry.wav", steady_wav()},
    });
    return own;
}

std::string busy_blocks() {
    const std::string spray =
        "Parent 0, static Speed 50, static Variation 0.5, static Latitude 40, "
        "static Gravity 9, static Length 4, static Width 4, ";
    const std::string launch = "Parent 0, static EmissionRate 7, static InitVelocity 30, "
                               "static Gravity 9, static Latitude 1, static Longitude 3, "
                               "static LifeSpan 0.7, ";
    return R"(Model "busy" { BlendTime 150, } GlobalSequences 1 { Duration 730, } Bone "root" { )" +
           sliding() + "}" + quad(0, 0, 10, bound_to("0")) +
           emitter(spray + "static EmissionRate 37, Both, TailLength 0.2, SortPrimsFarZ,") +
           emitter(spray + "Squirt, " +
                   track("EmissionRate", "DontInterp, 0: 30, 400: 25, 2100: 9")) +
           R"(RibbonEmitter "trail" { Parent 0, static HeightAbove 5, static HeightBelow 5,
                  EmissionRate 23, LifeSpan 0.6, Gravity 3, Rows 1, Columns 1, MaterialID 0, }
              ParticleEmitter "models" { )" +
           launch + R"(Path "boom.mdl", }
              ParticleEmitter "images" { EmitterUsesTGA, )" +
           launch + R"(Path "white.png", }
              Attachment "Head Ref" { Parent 0, Path "kid.mdl", )" +
           track("Visibility", "DontInterp, 0: 1, 600: 0") + "}" +
           event("SPNxKID", "0, 310, 1000, 2000", "Parent 0,") +
           event("SNDxCRY", "GlobalSeqId 0, 0, 500", "Parent 0,") +
           event("SPLxMARK", "120, 640, 2300", "Parent 0,") + event("UBRxMARK", "900, 3000");
}

FileMap busy_files() {
    return with_tables({{"kid.mdl", model(emitter("static EmissionRate 19, static Speed 20,") +
                                          event("SPNxBOOM", "0, 450") + event("SNDxCRY", "200") +
                                          event("FPTxMARK", "1000"))}});
}

FrameOptions top_view() {
    FrameOptions options = front_view();
    options.camera.eye = {0, 0, options.camera.eye.x};
    options.camera.up = {1, 0, 0};
    return options;
}

Playing::Playing(std::string_view blocks, const Setup& setup)
    : stage{files_for(blocks, setup), setup.options},
      id{must(stage.add("model.mdl", setup.instance))} {}

Playing& Playing::at(Time time) {
    stage.advance(time - stage.time());
    return *this;
}

Playing& Playing::play(std::string sequence) {
    must(stage.play(id, {.sequence = std::move(sequence)}));
    return *this;
}

const View& Playing::view(const FrameOptions& options) {
    stage.build_frame(options, frame_);
    return frame_.views.front();
}

std::vector<LooseVertex> Playing::corners(Pass pass) {
    const View& world = view();
    std::vector<LooseVertex> found;
    for (const Item& item : world.items(pass)) {
        for (std::size_t i = 0; i < triangle_count(frame_.views[0], item); ++i) {
            std::ranges::copy(triangle(world, item, i), std::back_inserter(found));
        }
    }
    return found;
}

Image Playing::picture(const FrameOptions& options) const {
    return must(must(Renderer::create()).render(frame_of(stage, options)));
}

std::vector<double> Playing::fired() const {
    std::vector<double> times(stage.events().size());
    std::ranges::transform(stage.events(), times.begin(), core::to_milliseconds, &Event::time);
    return times;
}

Vec3 column(const Mat4& matrix, std::size_t index) {
    return core::plain(glm::vec3{core::to_glm(matrix)[static_cast<int>(index)]});
}

Vec3 Playing::origin_of(const Item& item) const {
    return column(frame_.views[0].copies[std::get<MeshRange>(item.geometry).first_copy].transform,
                  3);
}

Box box_around(const std::vector<LooseVertex>& corners) {
    core::Bounds bounds;
    for (const LooseVertex& corner : corners) {
        bounds.add(core::to_glm(corner.position));
    }
    return {core::plain(bounds.low), core::plain(bounds.high)};
}

testing::AssertionResult near(Vec2 actual, Vec2 expected) {
    return all_near<float, 2>(actual, expected, 0.001F);
}

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
    return all_near<float, 3>(actual, expected, tolerance);
}

testing::AssertionResult near(Color actual, Color expected) {
    return all_near<float, 4>(actual, expected, 0.01F);
}

testing::AssertionResult near(const Box& actual, const Box& expected) {
    return all_near<float, 6>(actual, expected, 0.01F);
}

testing::AssertionResult near(const Rgba& actual, const Rgba& expected) {
    return all_near<int, 4>(actual, expected, 3);
}

std::string asymmetric_atlas() {
    constexpr int side = 16;
    constexpr std::array quarters{red, green, blue, white};
    std::vector<Rgba> texels(std::size_t{side} * side, {128, 128, 128, 255});
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 8; ++x) {
            texels[y * side + 8 + x] = quarters[y / 4 * 2 + x / 4];
        }
    }
    return png(side, texels);
}

testing::AssertionResult shows_upright_cell(const Image& picture) {
    const std::array found{pixel(picture, 27, 27), pixel(picture, 37, 27), pixel(picture, 27, 37),
                           pixel(picture, 37, 37)};
    return all_near<int, 16>(found, std::array{red, green, blue, white}, 3);
}

} // namespace diorama::test
