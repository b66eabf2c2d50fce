#include "viewer/system/last_words.hpp"

#include "platform/disk.hpp"
#include "platform/process.hpp"
#include "platform/windows/system.hpp"

#include <fmt/core.h>

#include <cstdio>

namespace diorama::viewer {
namespace {

/// Sends standard error to a temporary file, which goes when the program ends in any way.
bool keep_errors() {
    const std::filesystem::path file =
        platform::temporary_folder() / fmt::format("diorama-view-{}.txt", platform::process_id());
    return _wfreopen(file.c_str(), L"w+bTD", stderr) != nullptr;
}

/// As much as a message box can show.
std::string kept_errors() {
    std::string text(2000, '\0');
    std::fseek(stderr, 0, SEEK_SET);
    text.resize(std::fread(text.data(), 1, text.size(), stderr));
    return text;
}

} // namespace

int with_last_words_shown(const std::function<int()>& program) {
    platform::settle_inheritance();
    if (_fileno(stderr) >= 0) {
        return program();
    }
    const bool is_kept = keep_errors();
    const int status = program();
    if (status != 0) {
        const std::string text =
            is_kept ? kept_errors() : "The viewer failed. Start it from a console to see why.";
        MessageBoxW(nullptr, platform::wide(text).c_str(), L"Diorama",
                    MB_ICONERROR | MB_SETFOREGROUND);
    }
    return status;
}

} // namespace diorama::viewer
