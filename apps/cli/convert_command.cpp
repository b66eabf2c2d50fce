#include "convert_command.hpp"

#include "api/request_options.hpp"
#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "diorama/convert.hpp"
#include "inspect/reports.hpp"
#include "platform/disk.hpp"

namespace diorama::cli {
namespace {

/// One number is the last of the three.
bool read_vector(const std::string& text, Vec3& vector, bool takes_one) {
    std::vector<float> numbers;
    for (const std::string_view part : core::split(text, ",")) {
        numbers.push_back(core::parse_number<float>(part).value_or(NAN));
    }
    numbers.insert(numbers.begin(), takes_one && numbers.size() == 1 ? 2 : 0, 0);
    if (numbers.size() != 3 ||
        !std::ranges::all_of(numbers, [](float one) { return std::abs(one) <= 1e6F; })) {
        return false;
    }
    vector = {numbers[0], numbers[1], numbers[2]};
    return true;
}

bool read_change(const std::string& text, std::vector<ModelEdits::Change>& changes) {
    const std::size_t sign = text.find('=');
    if (sign != std::string::npos) {
        changes.emplace_back(text.substr(0, sign), text.substr(sign + 1));
    }
    return sign != std::string::npos;
}

bool read_size(const std::string& text, TextureSize& size) {
    constexpr int longest = 16'384;
    const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
    const auto side = [](std::string_view digits) {
        const int number = core::parse_number<int>(digits).value_or(0);
        return number >= 1 && number <= longest ? number : -1;
    };
    size = {side(text.substr(0, cross)), cross == text.size() ? 0 : side(text.substr(cross + 1))};
    return size.width > 0 && size.height >= 0;
}

void add_edits(const Group& group, ModelEdits& edits) {
    group.number("--scale", "N", "Make it N times as large, where N is above 0", edits.scale, 1e-6F,
                 1e6F);
    group.option(
        "--turn", "DEGREES", "Then turn it about the upright axis, or about X,Y,Z in turn",
        [&edits](const std::string& text) { return read_vector(text, edits.turn_degrees, true); });
    group.option("--move", "X,Y,Z", "Then move it", [&edits](const std::string& text) {
        return read_vector(text, edits.move, false);
    });
    group.option("--rename-sequence", "OLD=NEW",
                 "Rename a sequence. It may be given several times, as may the next two",
                 [&edits](const std::string& text) {
                     return read_change(text, edits.renamed_sequences) &&
                            !edits.renamed_sequences.back().second.empty();
                 });
    group.option("--drop-sequence", "NAME", "Take a sequence out, with its keys",
                 [&edits](const std::string& text) {
                     edits.dropped_sequences.push_back(text);
                     return !text.empty();
                 });
    group.option(
        "--texture-path", "OLD=NEW",
        "Change a texture's path, or a folder that ends in a slash. With no OLD, put those at the "
        "top in NEW",
        [&edits](const std::string& text) { return read_change(text, edits.texture_paths); });
}

} // namespace

void add_convert_options(const Group& group, Arguments& arguments) {
    ConvertOptions& conversion = arguments.conversion;
    group.text("--format", "EXTENSION",
               "Convert all the textures or models in a folder or an archive, into the folder OUT",
               arguments.folder_format);
    group.number("--version", "N",
                 "Of MDX or MDL, from 800 to 1800 (default: the input's, or 800); of BLP, 1 or 2 "
                 "(default: 1)",
                 conversion.version, std::uint32_t{1}, UINT32_MAX);
    group.choice("--dialect", "game", "classic",
                 "MDL as Reforged writes it, or as editors do (default: classic)",
                 conversion.game_dialect);
    group.flag("--editable",
               "For glTF: one skeleton and no splines, for Blender. Hidden meshes then show",
               conversion.editable);
    group.number("--team", "N", "For glTF: whose colour to wear, from 0 (red) to 27",
                 conversion.team, 0, 27);
    for (const Option& option : api::variant_options(conversion.variants, "For glTF. ")) {
        group.add(option);
    }
    for (const Option& option : api::appearance_options(conversion.appearance, "For glTF. ")) {
        group.add(option);
    }
    group.number("--fps", "N", "For M2 and FANT: samples a second, up to 1000 (default: 30)",
                 conversion.fps, 1.0, 1000.0);
    group.number("--key-error", "N",
                 "Into MDX: drop keys within N units, degrees and percent (default: 0.05)",
                 conversion.key_error, 0.0F, 100.0F);
    add_edits({group.command, "Edits, from or to MDX and MDL"}, conversion.edits);
    const Group textures{group.command, "Textures"};
    textures.number("--quality", "N",
                    "Of a BLP, from 1 to 100 (default: 90). At 100, a DDS is not compressed",
                    conversion.quality, 1, 100);
    textures.option("--size", "N|WxH",
                    "The most that the longer side may be, or the very size, up to 16384",
                    [&conversion](const std::string& text) {
                        return read_size(text, conversion.texture_size);
                    });
}

Result<> run_convert(const Arguments& arguments, Console& console) {
    const std::filesystem::path output = core::path_of(arguments.output);
    const std::string format = core::lower_case(arguments.folder_format);
    std::vector<std::string> written;
    Result<> converted = format.empty()
                             ? convert_file(arguments.request, output, arguments.conversion,
                                            console.observer(), &written)
                             : convert_folder(arguments.request, output,
                                              format.starts_with('.') ? format : '.' + format,
                                              arguments.conversion, console.observer(), &written);
    if (const InputRequest& input = arguments.request.input;
        !converted && format.empty() && !output.has_extension() &&
        platform::is_folder(core::path_of(input.file))) {
        return core::caller_error("unknown-output", input.file, "it is a folder",
                                  "say what its files are to become, as in --format blp");
    }
    DIORAMA_TRY(converted);
    if (arguments.json) {
        return Console::print(
            core::to_line(inspect::conversion_report(written, console.warnings())));
    }
    for (const std::string& path :
         written.size() > 1 && !arguments.quiet ? written : std::span<const std::string>{}) {
        DIORAMA_TRY(Console::print(core::printable(path)));
    }
    return {};
}

} // namespace diorama::cli
