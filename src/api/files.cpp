#include "diorama/files.hpp"

#include "core/try.hpp"
#include "vfs/file_system.hpp"
#include "vfs/layer.hpp"

namespace diorama {

Files::Files(const Limits& limits) : system_{std::make_unique<vfs::FileSystem>(limits)} {}

Files::Files(const Files& other) : system_{std::make_unique<vfs::FileSystem>(*other.system_)} {}

Files& Files::operator=(const Files& other) {
    if (this != &other) {
        *system_ = *other.system_;
    }
    return *this;
}

Files::~Files() = default;

Result<> Files::mount(const std::filesystem::path& path) {
    return system_->mount(path);
}

void Files::mount(std::string name, Reader reader) {
    system_->mount(vfs::callback_layer(std::move(name), std::move(reader)));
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

} // namespace diorama
