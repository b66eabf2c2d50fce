#include "api/texture_document.hpp"

#include "asset/omissions.hpp"
#include "asset/texture_file.hpp"
#include "core/listing.hpp"
#include "core/try.hpp"
#include "image/blp1.hpp"
#include "image/texture_writer.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::api {
namespace {

/// When the encoded picture does not decode to the same pixels.
Result<> warn_of_changes(core::ByteView encoded, const Image& original, std::string_view file,
                         asset::Loader& loader) {
    const Result<Image> decoded =
        image::decode(encoded, file, {.max_pixels = original.pixels.size() / 4});
    DIORAMA_TRY(decoded);
    int worst = 0;
    for (std::size_t i = 0; i < original.pixels.size(); ++i) {
        worst = std::max(worst, std::abs(original.pixels[i] - decoded->pixels[i]));
    }
    if (worst > 0) {
        loader.warnings().add(
            asset::dropped(file, "its colours, which compression changes by up to " +
                                     std::to_string(worst) + " of 255"));
    }
    return {};
}

/// The root of the mean square, in the worst of the four channels.
double error_between(const Image& a, const Image& b) {
    std::array<double, 4> sums{};
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        sums[i % 4] += (a.pixels[i] - b.pixels[i]) * (a.pixels[i] - b.pixels[i]);
    }
    return std::sqrt(std::ranges::max(sums) / a.width / a.height);
}

class TextureDocument final : public asset::Document {
public:
    TextureDocument(vfs::File file, asset::Loader& loader, image::Header header, Image pixels)
        : Document{std::move(file), loader}, header_{std::move(header)},
          pixels_{std::move(pixels)} {}

    std::string_view format() const override { return header_.format; }
    std::optional<Image> picture() const override { return pixels_; }

    Result<> describe(Description& description) override {
        description.version = header_.version;
        description.counts = {{"levels", static_cast<std::size_t>(header_.levels)}};
        description.details = {{"width", header_.width},
                               {"height", header_.height},
                               {"encoding", header_.encoding},
                               {"alpha_bits", header_.alpha_bits}};
        return {};
    }

    void list_dependencies(asset::Dependencies& dependencies) override {
        dependencies.add_side_files(file().location);
    }

    void check(asset::Findings& findings) override {
        if (header_.kind == image::Kind::blp1) {
            for (const auto& [code, message] : image::faults_of_blp1(file().bytes)) {
                findings.add(code, {}, message);
            }
        }
    }

    /// At the lowest quality that keeps within the error.
    core::Bytes reduce(float error) override {
        constexpr auto qualities = std::to_array({30, 40, 50, 60, 70, 80, 90});
        for (std::size_t i = 0;
             error > 0 && header_.kind == image::Kind::blp1 && i < qualities.size(); ++i) {
            Result<core::Bytes> bytes = image::encode_blp1(pixels_, file().name, qualities[i]);
            const Result<Image> decoded = bytes.and_then(
                [&](const core::Bytes& made) { return image::decode(made, file().name); });
            if (decoded && error_between(pixels_, *decoded) <= error) {
                return *std::move(bytes);
            }
        }
        return {};
    }

    Result<asset::Written> write(std::string_view extension,
                                 const ConvertOptions& options) override {
        if (!core::is_among(extension, ".png .blp .dds .tga")) {
            return Document::write(extension, options);
        }
        const std::string& name = file().name;
        const std::uint32_t version = options.version.value_or(1);
        if (version != 1 && version != 2) {
            return core::caller_error("unknown-version", name, "a BLP has version 1 or 2");
        }
        const Image sized =
            image::resized(pixels_, options.texture_size.width, options.texture_size.height);
        const bool is_blp2 = extension == ".blp" && version == 2;
        const Image fitted = is_blp2 ? image::to_power_of_two(sized) : sized;
        if (fitted.width != sized.width || fitted.height != sized.height) {
            loader().warnings().add(
                asset::dropped(name, "its size, since BLP2 needs powers of two"));
        }
        Result<core::Bytes> bytes =
            is_blp2 ? image::encode_blp(fitted)
                    : image::encode_texture(fitted, extension, {options.quality}, name);
        DIORAMA_TRY(bytes);
        DIORAMA_TRY(extension == ".png" ? Result<>{}
                                        : warn_of_changes(*bytes, fitted, name, loader()));
        return asset::Written{*std::move(bytes)};
    }

private:
    image::Header header_;
    Image pixels_;
};

} // namespace

Result<std::unique_ptr<asset::Document>> open_texture(vfs::File file, asset::Loader& loader) {
    Result<image::Header> header = image::read_header(file.bytes, file.name);
    DIORAMA_TRY(header);
    std::vector<Diagnostic> warnings;
    Result<Image> pixels = image::decode(
        file.bytes, file.name, asset::decode_options(loader.files(), file.location, warnings));
    for (Diagnostic& warning : warnings) {
        loader.warnings().add(std::move(warning));
    }
    DIORAMA_TRY(pixels);
    return std::make_unique<TextureDocument>(std::move(file), loader, *std::move(header),
                                             *std::move(pixels));
}

} // namespace diorama::api
