#include "viewer/system/last_words.hpp"

#include "platform/disk.hpp"
#include "platform/process.hpp"
#include "platform/windows/system.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdio>

namespace diorama::viewer {
namespace {

/// It goes when the program ends in any way. Negative when it cannot be made.
int open_temporary_file() {
    const std::filesystem::path file =
        platform::temporary_folder() / (L"diorama-view-" + std::to_wstring(platform::process_id()));
    return _wopen(file.c_str(), _O_CREAT | _O_TRUNC | _O_RDWR | _O_BINARY | _O_TEMPORARY,
                  _S_IREAD | _S_IWRITE);
}

/// As much as a message box can show.
std::string text_in(int file) {
    std::string text(2000, '\0');
    _lseek(file, 0, SEEK_SET);
    text.resize(std::max(_read(file, text.data(), text.size()), 0));
    return text;
}

} // namespace

int with_last_words_shown(const std::function<int()>& program) {
    // The handles that `diorama view` passes on may be its console's, and work only within that.
    AttachConsole(ATTACH_PARENT_PROCESS);
    // A shell does not wait for this program, so a Ctrl+C there is meant for another.
    SetConsoleCtrlHandler(nullptr, TRUE);
    platform::settle_inheritance();
    if (_fileno(stderr) >= 0) {
        return program();
    }
    const int file = open_temporary_file();
    stderr->_file = file; // Wine's freopen refuses a stream that is closed.
    const int status = program();
    if (status != 0) {
        const std::string text =
            file >= 0 ? text_in(file) : "The viewer failed. Start it from a console to see why.";
        MessageBoxW(nullptr, platform::wide(text).c_str(), L"Diorama",
                    MB_ICONERROR | MB_SETFOREGROUND);
    }
    return status;
}

} // namespace diorama::viewer
