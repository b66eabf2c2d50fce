// An ffmpeg.exe for Wine, which hands its work to this machine's own ffmpeg. Debian has none for
// Windows.
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <windows.h>

#include <array>
#include <cstdio>
#include <string>
#include <vector>

namespace {

template <class Function>
Function* wine_function(const wchar_t* library, const char* name) {
    return reinterpret_cast<Function*>(
        reinterpret_cast<void (*)()>(GetProcAddress(GetModuleHandleW(library), name)));
}

std::string unix_path(const std::wstring& path) {
    using Convert = char*(const wchar_t*);
    const char* found =
        wine_function<Convert>(L"kernel32.dll", "wine_get_unix_file_name")(path.c_str());
    return found != nullptr ? found : "";
}

/// A file is opened as ffmpeg opens it, so that one which the caller keeps to itself fails here
/// too.
std::string unix_argument(std::wstring word) {
    if (word.starts_with(L"file:")) {
        word.erase(0, 5);
        if (_wsopen(word.c_str(), _O_RDWR, _SH_DENYNO) < 0) {
            std::perror("cannot open a file");
            std::exit(1);
        }
    }
    const bool is_path = word.starts_with(L"\\\\") || word.find(L':') == 1;
    return is_path ? "file:" + unix_path(word) : std::string{word.begin(), word.end()};
}

void copy(std::FILE* from, std::FILE* to) {
    std::array<char, 1 << 16> bytes{};
    while (const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), from)) {
        std::fwrite(bytes.data(), 1, count, to);
    }
    std::fflush(to);
}

/// Wine's pipes do not reach a Linux program, so a stream goes through a file.
struct StreamFile {
    explicit StreamFile(const wchar_t* suffix)
        : path{_wgetenv(L"TEMP") + (L"\\ffmpeg-" + std::to_wstring(GetCurrentProcessId())) +
               suffix},
          file{_wfopen(path.c_str(), L"w+bD")} {}

    std::wstring path;
    std::FILE* file;
};

} // namespace

int wmain(int count, wchar_t** words) {
    const StreamFile input{L".in"};
    const StreamFile printed{L".out"};
    std::vector<std::string> command{"/bin/sh", "-c",
                                     R"(exec >"$1" 2>&1 <"$0"; shift; exec ffmpeg "$@")",
                                     unix_path(input.path), unix_path(printed.path)};
    for (int i = 1; i < count; ++i) {
        command.push_back(unix_argument(words[i]));
    }
    std::vector<char*> pointers;
    pointers.reserve(command.size() + 1);
    for (std::string& word : command) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);

    _setmode(_fileno(stdin), _O_BINARY);
    copy(stdin, input.file);
    using Spawn = LONG(char* const*, int wait);
    const LONG status =
        wine_function<Spawn>(L"ntdll.dll", "__wine_unix_spawnvp")(pointers.data(), 1);
    copy(printed.file, stderr);
    return status;
}
