// The files that earlier releases stored.
#pragma once

#include "pinned/describe.hpp"
#include "pinned/pin.hpp"
#include "support/check.hpp"

namespace diorama::test {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline std::filesystem::path stored(std::string_view path) {
    return std::filesystem::path{DIORAMA_TESTS_FOLDER} / "stored" / path;
}

inline Files mounted(const std::filesystem::path& folder) {
    Files files;
    must(files.mount(folder));
    return files;
}

} // namespace diorama::test
