#include "diorama/files.hpp"

#include "api/games.hpp"
#include "asset/document.hpp"
#include "core/try.hpp"
#include "vfs/archive_layer.hpp"
#include "vfs/locales.hpp"

#include <fmt/format.h>

namespace diorama {

Files::Files(const Limits& limits)
    : system_{std::make_unique<vfs::FileSystem>(api::games().conventions(), limits)} {}

Files::Files(const Files& other) : system_{std::make_unique<vfs::FileSystem>(*other.system_)} {}

Files& Files::operator=(const Files& other) {
    if (this != &other) {
        *system_ = *other.system_;
    }
    return *this;
}

Files::~Files() = default;

Result<> Files::set_encoding(std::string_view name) {
    Result<core::CodePage> code_page = core::CodePage::named(name);
    DIORAMA_TRY(code_page);
    system_->set_code_page(*std::move(code_page));
    return {};
}

void Files::set_product(std::string_view name) {
    vfs::Edition edition = system_->edition();
    edition.product = core::lower_case(name);
    system_->set_edition(std::move(edition));
}

Result<> Files::set_locale(std::string_view name) {
    vfs::Edition edition = system_->edition();
    edition.locale = vfs::known_locale(name).value_or("");
    if (edition.locale.empty() != name.empty()) {
        return core::caller_error(
            "unknown-locale", {}, fmt::format("there is no locale \"{}\"", name),
            fmt::format("use one of {}", fmt::join(vfs::known_locales, ", ")));
    }
    system_->set_edition(std::move(edition));
    return {};
}

Result<> Files::set_tileset(std::string_view letter) {
    std::string letters;
    for (const vfs::GameLayout& layout : system_->conventions().layouts()) {
        letters += layout.tilesets;
    }
    const std::string wanted = core::lower_case(letter);
    if (wanted.size() > 1 || letters.find(wanted) == std::string::npos) {
        return core::caller_error(
            "unknown-tileset", {}, fmt::format("there is no tileset \"{}\"", letter),
            fmt::format("use one of the letters {}", fmt::join(core::upper_case(letters), " ")));
    }
    vfs::Edition edition = system_->edition();
    edition.tileset = wanted[0];
    system_->set_edition(std::move(edition));
    return {};
}

Result<> Files::set_list_file(std::string_view file) {
    const auto list = vfs::FileSystem{*system_}.locate(file).and_then(
        [this](const vfs::Location& location) { return system_->open_list_file(location); });
    DIORAMA_TRY(list);
    vfs::Edition edition = system_->edition();
    edition.list = *list;
    system_->set_edition(std::move(edition));
    return {};
}

Result<> Files::mount(const std::filesystem::path& path) {
    return system_->mount(path);
}

void Files::mount(std::string name, Reader reader) {
    system_->mount(vfs::callback_layer(std::move(name), std::move(reader)));
}

void Files::mount_provider(std::string name, std::shared_ptr<const FileProvider> provider) {
    system_->mount(provider ? vfs::provider_layer(std::move(name), std::move(provider)) : nullptr);
}

void Files::mount_bytes(std::string name, std::map<std::string, std::vector<std::uint8_t>> files) {
    system_->mount(vfs::memory_layer(std::move(name), std::move(files)));
}

Result<> Files::mount_archive(std::string name, std::shared_ptr<const ByteSource> archive) {
    const vfs::SourceFile file{archive ? std::move(archive) : bytes_in_memory({}), std::move(name)};
    const Result<vfs::Archive> layer =
        vfs::require_archive(vfs::open_if_archive(file, *system_), file.name());
    DIORAMA_TRY(layer);
    system_->mount(*layer);
    return {};
}

Result<std::string> Files::open(std::string_view file, std::string_view member) {
    const Result<vfs::Location> location = system_->open(file, member);
    DIORAMA_TRY(location);
    return location->path;
}

void Files::prefer_hd(bool prefer) {
    system_->prefer_hd(prefer);
}

std::vector<Diagnostic> Files::notes() const {
    return system_->notes();
}

std::optional<std::string> Files::layer_of(std::string_view path) const {
    const std::optional<vfs::Location> location = system_->find(path);
    return location ? std::optional{location->layer_name()} : std::nullopt;
}

Result<std::vector<Dependency>> Files::dependencies(std::string_view path) const {
    asset::Loader loader{*system_, api::games(), {.threads = 1}};
    const auto document = loader.open(path);
    DIORAMA_TRY(document);
    asset::Dependencies dependencies{loader, (*document)->file().location};
    (*document)->list_dependencies(dependencies);
    return dependencies.take();
}

} // namespace diorama
