#include "api/texture_format.hpp"

#include "asset/conversion.hpp"
#include "asset/findings.hpp"
#include "asset/loader.hpp"
#include "asset/omissions.hpp"
#include "core/try.hpp"
#include "image/blp1.hpp"
#include "image/blp_writer.hpp"

#include <nlohmann/json.hpp>

namespace diorama::api {
namespace {

using Json = nlohmann::ordered_json;

Result<Image> decode(const vfs::File& file, asset::Loader& loader) {
    std::vector<Diagnostic> warnings;
    Result<Image> pixels = image::decode(
        file.bytes, file.name, {.max_pixels = loader.limits().image_pixels, .warnings = &warnings});
    for (Diagnostic& warning : warnings) {
        loader.warnings().add(std::move(warning));
    }
    return pixels;
}

/// Gives the encoded picture back, and warns when it does not decode to the same pixels.
Result<core::Bytes> measured(core::Bytes encoded, const Image& original, std::string_view file,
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
    return encoded;
}

class TextureFormat final : public asset::Format {
public:
    bool sniff(core::ByteView bytes) const override { return image::sniff(bytes).has_value(); }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        const Result<image::Header> header = image::read_header(file.bytes, file.name);
        DIORAMA_TRY(header);
        const Result<Image> pixels = decode(file, loader);
        DIORAMA_TRY(pixels);
        description["format"] = header->format;
        description["version"] = header->version;
        description["counts"] = {{"levels", header->levels}};
        description["width"] = header->width;
        description["height"] = header->height;
        description["encoding"] = header->encoding;
        description["alpha_bits"] = header->alpha_bits;
        return {};
    }

    void check(const vfs::File& file, asset::Loader& /*loader*/,
               asset::Findings& findings) const override {
        if (image::sniff(file.bytes) == image::Kind::blp1) {
            for (const auto& [code, message] : image::faults_of_blp1(file.bytes)) {
                findings.add(code, "", message);
            }
        }
    }

    Result<core::Bytes> convert(const vfs::File& file, const asset::Conversion& conversion,
                                asset::Loader& loader) const override {
        if (conversion.extension != ".png" && conversion.extension != ".blp") {
            return Format::convert(file, conversion, loader);
        }
        const std::uint32_t version = conversion.version.value_or(1);
        if (version != 1 && version != 2) {
            return core::caller_error("unknown-version", file.name, "a BLP has version 1 or 2");
        }
        const Result<Image> pixels = decode(file, loader);
        DIORAMA_TRY(pixels);
        if (conversion.extension == ".png") {
            return image::encode_png(*pixels);
        }
        if (version == 1) {
            const Result<core::Bytes> bytes = image::encode_blp1(*pixels, file.name);
            return bytes ? measured(*bytes, *pixels, file.name, loader) : bytes;
        }
        Image fitted = image::to_power_of_two(*pixels);
        if (fitted.width != pixels->width || fitted.height != pixels->height) {
            loader.warnings().add(
                asset::dropped(file.name, "its size, since BLP2 needs powers of two"));
        }
        return measured(image::encode_blp(fitted), fitted, file.name, loader);
    }
};

} // namespace

const asset::Format& texture_format() {
    static const TextureFormat format;
    return format;
}

} // namespace diorama::api
