#include "inspect/convert.hpp"

#include "api/input.hpp"
#include "asset/omissions.hpp"
#include "core/extensions.hpp"
#include "core/limits.hpp"
#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "image/image.hpp"
#include "inspect/walk.hpp"
#include "model/gltf/write.hpp"
#include "model/hiding.hpp"
#include "output/file_set.hpp"
#include "output/portable_name.hpp"
#include "platform/disk.hpp"
#include "vfs/source_file.hpp"

#include <fmt/core.h>

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view texture_outputs = ".png .blp .dds .tga";
constexpr std::string_view model_outputs = ".mdx .mdl .glb .gltf";

Result<asset::Written> as_gltf(asset::Document& document, bool is_binary,
                               const ConvertOptions& options) {
    const std::string& name = document.file().name;
    model::Model model;
    DIORAMA_TRY(document.to_model(options, model));
    model.lose("emitters", model.emitters.size());
    model.lose("ribbons", model.ribbons.size());
    model.lose("ambient lights",
               std::ranges::count(model.lights, model::Light::Kind::ambient, &model::Light::kind));
    model.lose("the turning of billboards",
               std::ssize(model.nodes) - std::ranges::count(model.nodes, model::Billboard::none,
                                                            &model::Node::billboard));
    if (std::ranges::any_of(model.materials, &model::Material::adds)) {
        model.losses.emplace("blending that adds, which becomes blending by alpha");
    }
    for (const std::string& loss : model.losses) {
        document.loader().warnings().add(asset::dropped(name, loss));
    }
    if (!options.editable) {
        hide_by_joints(model);
    }
    // A joint's number has 16 bits there.
    if (!model.skins.empty() && model.nodes.size() > UINT16_MAX) {
        return core::error("not-convertible", {name}, "it needs more joints than glTF can number",
                           "pass --editable");
    }
    return asset::Written{gltf::encode_gltf(model, is_binary)};
}

/// The format with this extension that other models can become. Null when there is none.
const asset::Format* maker_of(std::string_view extension, const asset::Games& games) {
    for (const asset::Game& game : games.all()) {
        for (const asset::Format& format : game.formats) {
            if (format.from_model != nullptr &&
                std::ranges::any_of(format.extensions,
                                    [&](const auto& one) { return one.text == extension; })) {
                return &format;
            }
        }
    }
    return nullptr;
}

/// So that a model that comes home again leaves its own textures as they are.
bool shows_already(const fs::path& path, const Image& picture) {
    const Result<Image> there = vfs::read_whole(path).and_then(
        [](const core::Bytes& bytes) { return image::decode(bytes, {}); });
    return there && there->width == picture.width && there->pixels == picture.pixels;
}

/// Writes a converted file with its companions, all or none, and keeps a receipt under this name.
Result<> write_set(const asset::Written& made, const output::Target& target,
                   output::Replaces replaces, const fs::path& receipt_name,
                   std::vector<std::string>* written) {
    Result<output::Receipt> receipt = output::Receipt::open(receipt_name);
    DIORAMA_TRY(receipt);
    output::FileSet files{target.gate, *std::move(receipt), "convert"};
    DIORAMA_TRY(files.add(target.path, made.bytes, replaces));
    for (const auto& [name, bytes, picture] : made.companions) {
        const fs::path path = output::below(target.path.parent_path(), name);
        DIORAMA_TRY(shows_already(path, picture) ? Result<>{}
                                                 : files.add(path, bytes, output::Replaces::own));
    }
    DIORAMA_TRY(files.commit());
    if (written != nullptr) {
        written->insert(written->end(), files.paths().begin(), files.paths().end());
    }
    return {};
}

Result<asset::Written> convert_input(const Request& request, output::Target& target,
                                     const ConvertOptions& options, const Observer& observer) {
    const Result<api::Parsed> file = api::parse_input(request, observer);
    DIORAMA_TRY(file);
    Result<asset::Written> made = inspect::converted(*file->document, target.path, options);
    DIORAMA_TRY(made);
    DIORAMA_TRY(api::report(file->loader->warnings().take(), request.input, observer));
    target.gate = output::Gate{file->loader->files()};
    return made;
}

} // namespace

Result<asset::Written> inspect::converted(asset::Document& document, const fs::path& output,
                                          const ConvertOptions& options) {
    const std::string name = core::text_of(output.filename());
    const std::string extension = extension_in(name);
    const asset::Games& games = document.loader().games();
    const asset::Format* maker = maker_of(extension, games);
    const asset::Format* own = maker_of(fmt::format(".{}", document.format()), games);
    if (maker == nullptr && own == nullptr && options.edits != ModelEdits{}) {
        return core::caller_error(
            "unknown-output", document.file().name,
            "only a model that comes from MDX or MDL, or goes to one, can be edited");
    }
    const Limits& limits = document.loader().limits();
    if (const auto [width, height] = options.texture_size;
        std::cmp_greater(std::int64_t{width} * height, limits.image_pixels)) {
        return core::over_limit(document.file().name, limits, &Limits::image_pixels,
                                static_cast<std::size_t>(width) * height);
    }
    if (extension == ".glb" || extension == ".gltf") {
        return as_gltf(document, extension == ".glb", options);
    }
    if (maker == nullptr || maker == own) {
        return document.write(extension, options);
    }
    model::Model model;
    DIORAMA_TRY(document.to_model(options, model));
    return maker->from_model(std::move(model), name, options, document);
}

Result<> convert_file(const Request& request, const fs::path& output, const ConvertOptions& options,
                      const Observer& observer, std::vector<std::string>* written) {
    output::Target target{output};
    const Result<asset::Written> made = convert_input(request, target, options, observer);
    DIORAMA_TRY(made);
    if (!made->companions.empty()) {
        return write_set(*made, target, output::Replaces::anything, output, written);
    }
    DIORAMA_TRY(output::write_file(target, made->bytes));
    if (written != nullptr) {
        written->push_back(core::text_of(output));
    }
    return {};
}

Result<> convert_folder(const Request& request, const fs::path& output, std::string_view extension,
                        const ConvertOptions& options, const Observer& observer,
                        std::vector<std::string>* written) {
    const bool wants_textures = core::is_among(extension, texture_outputs);
    if (!wants_textures && !core::is_among(extension, model_outputs)) {
        return core::caller_error("unknown-output", request.input.file,
                                  fmt::format("a folder cannot be converted to \"{}\"", extension),
                                  "use png, blp, dds, tga, mdx, mdl, glb or gltf");
    }
    std::string source;
    const Result<Files> data = api::mount_data(request.input, source);
    DIORAMA_TRY(data);
    const Result<output::Receipt> earlier =
        output::Receipt::open(output / core::path_of(output::folder_receipt_name));
    DIORAMA_TRY(earlier);

    std::vector<inspect::FoundFile> found;
    std::size_t failures = 0;
    const auto fail = [&](const Diagnostic& error) {
        observer.warn(core::as_warning(error));
        ++failures;
    };
    const auto is_wanted = [&](const inspect::FoundFile& file) {
        const vfs::Conventions& conventions = data->system().conventions();
        const std::string& path = file.location.path;
        // In place, what has that format already is no input, and nor is an earlier result.
        const bool is_output =
            platform::is_same_file(
                core::path_of(file.input),
                output::below(output, core::with_ending(file.name, extension))) ||
            earlier->lists(core::path_of(file.input));
        return conventions.kind_of(path) ==
                   (wants_textures ? vfs::FileKind::texture : vfs::FileKind::model) &&
               !conventions.is_map_file(path) && !is_output;
    };
    inspect::Walk{
        .data = data->system(),
        .avoid = {output},
        .on_file = [&](const inspect::FoundFile& file) { found.push_back(file); },
        .on_error = [&](const inspect::FoundFile&, const Diagnostic& error) { fail(error); }}
        .run({&source, 1});
    std::erase_if(found, std::not_fn(is_wanted));
    if (found.empty() && failures == 0) {
        return core::error(
            "nothing-found", {source},
            fmt::format("it holds no {} to convert", wants_textures ? "texture" : "model"));
    }

    std::set<std::string> taken;
    for (const inspect::FoundFile& file : found) {
        Files layers = *data;
        inspect::mount_root(file.root, file.fence, layers.system());
        Request one = request;
        one.input.file = file.input;
        one.input.member = file.member;
        one.input.mounted = &layers;
        // Two files that differ only in their extensions keep those.
        std::string name = output::portable_path(core::with_ending(file.name, extension));
        name = taken.insert(core::fold_case(name)).second
                   ? name
                   : output::portable_path(file.name).append(extension);
        output::Target target{output / core::path_of(name)};
        const Result<> done =
            convert_input(one, target, options, observer).and_then([&](const asset::Written& made) {
                return write_set(made, target, output::Replaces::own,
                                 output / core::path_of(output::folder_receipt_name), written);
            });
        if (!done && done.error().blame == Blame::machine) {
            return done;
        }
        if (!done) {
            fail(done.error());
        }
        observer.progress(&file - found.data() + 1, found.size());
    }
    return failures == 0
               ? Result<>{}
               : core::error("convert-incomplete", {source},
                             fmt::format("{} of its files could not be converted", failures));
}

} // namespace diorama
