// usage: own_renderer MODEL OUT.png
// A host that links diorama::core alone, and draws a frame with a small rasteriser of its own. It
// takes the nearest texel, lights whole triangles, and leaves out those that reach behind the eye.
#include <diorama/picture.hpp>
#include <diorama/stage.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>

using namespace diorama;

namespace {

using Vec4 = std::array<float, 4>;
using Triangle = std::array<LooseVertex, 3>;

Vec4 operator*(const Mat4& matrix, const Vec4& vector) {
    Vec4 product{};
    for (std::size_t i = 0; i < matrix.elements.size(); ++i) {
        product[i % 4] += matrix.elements[i] * vector[i / 4];
    }
    return product;
}

Color operator*(Color a, Color b) {
    return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// What the view's directional lights give a triangle.
Color light_on(const Triangle& corners, const View& view) {
    const Vec3 u = corners[1].position - corners[0].position;
    const Vec3 v = corners[2].position - corners[0].position;
    const Vec3 normal{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    Color sum{0, 0, 0, 1};
    for (const Light& light : view.lights) {
        if (light.directional) {
            const float facing =
                std::max(0.0F, dot(normal, light.position) / std::sqrt(dot(normal, normal)));
            sum.r += light.ambient.x + light.color.x * facing;
            sum.g += light.ambient.y + light.color.y * facing;
            sum.b += light.ambient.z + light.color.z * facing;
        }
    }
    return {std::min(sum.r, 1.0F), std::min(sum.g, 1.0F), std::min(sum.b, 1.0F), 1};
}

Color texel(const Sampler& sampler, Vec2 uv) {
    if (sampler.texture == nullptr) {
        return {};
    }
    const auto place = [](float at, bool repeats, int size) {
        const float within = repeats ? at - std::floor(at) : at;
        return static_cast<int>(std::fmin(std::fmax(within * size, 0), size - 1));
    };
    const Image& image = sampler.texture->levels.front();
    const std::uint8_t* rgba =
        &image.pixels[4 * (place(uv.y, sampler.repeat_v, image.height) * image.width +
                           place(uv.x, sampler.repeat_u, image.width))];
    return {rgba[0] / 255.0F, rgba[1] / 255.0F, rgba[2] / 255.0F, rgba[3] / 255.0F};
}

/// One channel, for the commonest blends.
float blend(Blend mode, float source, float alpha, float behind) {
    switch (mode) {
    case Blend::opaque:
        return source;
    case Blend::additive:
        return source * alpha + behind;
    case Blend::modulate:
        return source * behind;
    default:
        return source * alpha + behind * (1 - alpha);
    }
}

class Canvas {
public:
    Canvas(int width, int height)
        : image_{width, height, std::vector<std::uint8_t>(4 * width * height)},
          nearness_(width * height) {
        for (std::size_t alpha = 3; alpha < image_.pixels.size(); alpha += 4) {
            image_.pixels[alpha] = 255;
        }
    }

    const Image& image() const { return image_; }

    void draw(const Triangle& corners, const Material& material, const View& view) {
        std::array<Vec3, 3> at{}; // In pixels, and one over the distance.
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [x, y, z] = corners[i].position;
            const Vec4 clip = view.projection * (view.world_to_eye * Vec4{x, y, z, 1});
            at[i] = {(1 + clip[0] / clip[3]) * image_.width / 2,
                     (1 - clip[1] / clip[3]) * image_.height / 2, 1 / clip[3]};
        }
        const float whole = area(at[0], at[1], at[2]);
        const bool faces_us = whole > 0 || (whole < 0 && material.two_sided);
        if (!faces_us || std::min({at[0].z, at[1].z, at[2].z}) <= 0) {
            return;
        }
        const Color tint = material.lit ? material.color * light_on(corners, view) : material.color;
        const auto [left, right] = pixels_over({at[0].x, at[1].x, at[2].x}, image_.width);
        const auto [top, bottom] = pixels_over({at[0].y, at[1].y, at[2].y}, image_.height);
        for (int y = top; y < bottom; ++y) {
            for (int x = left; x < right; ++x) {
                const Vec3 middle{x + 0.5F, y + 0.5F};
                const Vec3 weights{area(middle, at[1], at[2]) / whole * at[0].z,
                                   area(at[0], middle, at[2]) / whole * at[1].z,
                                   area(at[0], at[1], middle) / whole * at[2].z};
                if (std::min({weights.x, weights.y, weights.z}) >= 0) {
                    shade(y * image_.width + x, corners, weights, tint, material);
                }
            }
        }
    }

private:
    /// Doubled, and positive for a front face.
    static float area(Vec3 a, Vec3 b, Vec3 c) {
        return (c.x - a.x) * (b.y - a.y) - (b.x - a.x) * (c.y - a.y);
    }

    static std::pair<int, int> pixels_over(std::initializer_list<float> places, float size) {
        return {std::clamp(std::min(places), 0.0F, size),
                std::clamp(std::max(places) + 1, 0.0F, size)};
    }

    void shade(int pixel, const Triangle& corners, Vec3 weights, Color tint,
               const Material& material) {
        const float nearness = weights.x + weights.y + weights.z;
        const auto mix = [&](float a, float b, float c) {
            return dot(weights, {a, b, c}) / nearness;
        };
        const auto& [a, b, c] = corners;
        const Color color =
            tint *
            texel(material.base, {mix(a.uv.x, b.uv.x, c.uv.x), mix(a.uv.y, b.uv.y, c.uv.y)}) *
            Color{mix(a.color.r, b.color.r, c.color.r), mix(a.color.g, b.color.g, c.color.g),
                  mix(a.color.b, b.color.b, c.color.b), mix(a.color.a, b.color.a, c.color.a)};
        if ((material.depth_test && nearness < nearness_[pixel]) ||
            color.a < material.alpha_cutoff) {
            return;
        }
        nearness_[pixel] = material.depth_write ? nearness : nearness_[pixel];
        std::uint8_t* channel = &image_.pixels[4 * pixel];
        for (const float source : {color.r, color.g, color.b}) {
            const float behind = *channel / 255.0F;
            const float result =
                std::lerp(behind, blend(material.blend, source, color.a, behind), material.opacity);
            *channel++ =
                static_cast<std::uint8_t>(std::lround(255 * std::clamp(result, 0.0F, 1.0F)));
        }
    }

    Image image_;
    std::vector<float> nearness_;
};

Result<> draw_model(const char* file, const char* output) {
    Files files;
    const Result<std::string> path = files.open(file);
    Stage stage{files};
    const Result<InstanceId> model = path.and_then([&](auto& found) { return stage.add(found); });
    if (!model) {
        return model.error();
    }
    stage.advance(std::chrono::milliseconds{500});

    Frame frame;
    stage.build_frame({.camera = camera_facing(stage.bounds(*model).value_or(Box{}))}, frame);

    // The items are in their final order, and `triangle` skins each kind into world space.
    Canvas canvas{frame.width, frame.height};
    const View& view = frame.views.front();
    for (const Pass pass : all_passes) {
        for (const Item& item : view.items(pass)) {
            for (std::size_t i = 0, count = triangle_count(view, item); i < count; ++i) {
                canvas.draw(triangle(view, item, i), item.material, view);
            }
        }
    }
    return save_picture(canvas.image(), output);
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
int main(int count, char** words) {
    const Result<> made =
        count == 3 ? draw_model(words[1], words[2])
                   : Diagnostic{.code = "usage", .message = "own_renderer MODEL OUT.png"};
    std::cerr << (made ? "" : to_string(made.error()) + '\n');
    return made ? 0 : 1;
}
