#include "support/scratch.hpp"

#include <fstream>
#include <iterator>
#include <random>

namespace diorama::test {

Scratch::Scratch() {
    std::random_device random;
    while (path_.empty() || !std::filesystem::create_directory(path_)) {
        path_ =
            std::filesystem::temp_directory_path() / ("diorama-test-" + std::to_string(random()));
    }
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(std::string_view name, core::ByteView bytes) const {
    return write(name, core::as_text(bytes));
}

std::filesystem::path Scratch::write(std::string_view name, std::string_view text) const {
    std::filesystem::path file = *this / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream{file, std::ios::binary} << text;
    return file;
}

core::Bytes Scratch::read(std::string_view name) const {
    std::ifstream stream{*this / name, std::ios::binary};
    return {std::istreambuf_iterator<char>{stream}, {}};
}

} // namespace diorama::test
