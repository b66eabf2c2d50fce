// A temporary folder for one test.
#pragma once

#include "core/bytes.hpp"
#include "core/paths.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace diorama::test {

class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const {
        return path_ / core::path_of(name);
    }
    /// That path as text, as Diorama takes and prints it.
    std::string name_of(std::string_view name) const { return core::text_of(*this / name); }

    /// Writes a file, making its folders, and returns its whole path.
    std::filesystem::path write(std::string_view name, core::ByteView bytes) const;
    std::filesystem::path write(std::string_view name, std::string_view text) const;

    /// Empty when there is no such file.
    core::Bytes read(std::string_view name) const;

private:
    std::filesystem::path path_;
};

} // namespace diorama::test
