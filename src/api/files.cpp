#include "diorama/files.hpp"

#include "api/games.hpp"
#include "asset/document.hpp"
#include "core/try.hpp"
#include "vfs/archive_layer.hpp"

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
