#include "frame/textures.hpp"

#include "image/image.hpp"

namespace diorama::frame {
namespace {

std::shared_ptr<const Texture> make_stand_in(int size, const Painter& painter) {
    std::shared_ptr<Texture> texture = make_texture("stand-in", paint(size, size, painter));
    texture->stand_in = true;
    return texture;
}

std::shared_ptr<const Texture> make_grey(float level, float alpha) {
    return make_stand_in(1, [=](glm::vec2) { return glm::vec4{glm::vec3{level}, alpha}; });
}

} // namespace

std::shared_ptr<Texture> make_texture(std::string name, Image image) {
    return make_texture(std::move(name), image::with_mipmaps(std::move(image)));
}

std::shared_ptr<Texture> make_texture(std::string name, std::vector<Image> levels) {
    auto texture = std::make_shared<Texture>();
    texture->name = std::move(name);
    texture->levels = std::move(levels);
    return texture;
}

Image paint(int width, int height, const Painter& painter) {
    Image image{width, height};
    image.pixels.reserve(std::size_t{4} * width * height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const glm::vec2 place = (glm::vec2{x, y} + 0.5F) / glm::vec2{width, height};
            const glm::vec4 color = painter(place * 2.0F - 1.0F);
            for (int channel = 0; channel < 4; ++channel) {
                const long level =
                    std::lround(core::clamp_finite(color[channel], 0.0F, 1.0F) * 255);
                image.pixels.push_back(static_cast<std::uint8_t>(level));
            }
        }
    }
    return image;
}

float soft_spot(glm::vec2 place) {
    const float inside = std::max(0.0F, 1 - glm::dot(place, place) * 1.05F);
    return inside * inside * inside;
}

const Texture* stand_in(StandIn kind) {
    static const std::array textures{
        make_grey(0.66F, 1),
        make_grey(0.66F, 0.6F),
        make_stand_in(
            64, [](glm::vec2 at) { return glm::vec4{glm::vec3{0.9F}, 0.6F * soft_spot(at)}; }),
        make_grey(1, 1),
        make_grey(0.5F, 1),
        make_grey(0, 0),
    };
    return textures[static_cast<std::size_t>(kind)].get();
}

const Texture* stand_in(Blend blend, bool particle) {
    switch (blend) {
    case Blend::opaque:
        return stand_in(StandIn::matte);
    case Blend::alpha:
        return stand_in(particle ? StandIn::spot : StandIn::veil);
    case Blend::additive:
        return stand_in(StandIn::spot);
    case Blend::modulate:
        return stand_in(StandIn::white);
    case Blend::modulate_2x:
        return stand_in(StandIn::neutral);
    default:
        return stand_in(StandIn::clear);
    }
}

} // namespace diorama::frame
