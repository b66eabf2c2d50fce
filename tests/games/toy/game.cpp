#include "games/toy/game.hpp"

#include "asset/document.hpp"
#include "asset/instance.hpp"
#include "asset/loader.hpp"
#include "frame/meshes.hpp"

namespace diorama::toy {
namespace {

constexpr std::string_view signature = "TILES";
constexpr asset::PartKind tile_part{"tile", "Tiles", "tile"};
constexpr asset::Variant shade_variant{.name = "shade",
                                       .key = "shade",
                                       .title = "Shade",
                                       .noun = "shade",
                                       .help = "How bright tiles are"};
constexpr std::array codes{
    FindingCode{"tile-unknown", Grade::severe, "It is black.", "Use r, g or b."}};

class Tiles final : public asset::Asset {
public:
    Tiles(std::string file, std::string its_letters)
        : letters{std::move(its_letters)}, info_{std::move(file)} {
        square->vertices = {{{0, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}, {{0, 1, 1}}};
        frame::join_cell(*square, 0, 2);
        frame::measure(*square);
    }

    const ModelInfo& info() const override { return info_; }
    std::vector<std::string> choices(const asset::Variant& variant) const override {
        return &variant == &shade_variant ? std::vector<std::string>{"bright", "dark"}
                                          : std::vector<std::string>{};
    }
    std::unique_ptr<asset::Instance> instantiate(const asset::Setup& setup) const override;

    std::string letters;
    std::shared_ptr<Mesh> square = std::make_shared<Mesh>();

private:
    ModelInfo info_;
};

class Row final : public asset::Instance {
public:
    Row(const Tiles& tiles, float level) : tiles_{tiles}, level_{level} {}

    void play(const asset::Playback& /*playback*/, Time /*now*/) override {}
    std::optional<std::size_t> sequence() const override { return {}; }

    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const override {
        glm::mat4 place = drawing.transform;
        for (int index = 0; const char letter : tiles_.letters) {
            const auto level_of = [&](char own) { return letter == own ? level_ : 0; };
            view.add(Pass::solid,
                     {view.add_part(frame::whole(*tiles_.square), view.add_copy(place)),
                      {.color = {level_of('r'), level_of('g'), level_of('b'), 1}, .lit = false},
                      {.kind = tile_part.name, .index = index++}});
            place[3] += place[1];
        }
    }

private:
    const Tiles& tiles_;
    float level_;
};

std::unique_ptr<asset::Instance> Tiles::instantiate(const asset::Setup& setup) const {
    return std::make_unique<Row>(*this, setup.choice(shade_variant) == 1 ? 0.2F : 1);
}

class TileDocument final : public asset::Document {
public:
    using Document::Document;

    std::string_view format() const override { return "tiles"; }

    Result<> describe(Description& description) override {
        description.counts = {{"tiles", letters().size()}};
        return {};
    }

    void check(asset::Findings& findings) override {
        if (const std::size_t at = letters().find_first_not_of("rgb"); at != std::string::npos) {
            findings.add("tile-unknown", {Subject::Kind::record, tile_part.noun, at},
                         "it has no colour");
        }
    }

    Result<std::shared_ptr<const asset::Asset>> load() override {
        return std::shared_ptr<const asset::Asset>{std::make_shared<Tiles>(file().name, letters())};
    }

private:
    std::string letters() const {
        return std::string{core::as_text(file().bytes).substr(signature.size())};
    }
};

Result<std::unique_ptr<asset::Document>> open_tiles(vfs::File file, asset::Loader& loader) {
    return std::unique_ptr<asset::Document>{
        std::make_unique<TileDocument>(std::move(file), loader)};
}

} // namespace

asset::Game game() {
    return {.formats = {{.extensions = {{".tiles"}},
                         .sniff =
                             [](core::ByteView bytes) {
                                 return core::as_text(bytes).starts_with(signature);
                             },
                         .open = open_tiles,
                         .plays = asset::always}},
            .variants = {&shade_variant},
            .part_kinds = {tile_part},
            .codes = codes};
}

} // namespace diorama::toy
