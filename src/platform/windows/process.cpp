#include "platform/process.hpp"

#include "core/paths.hpp"
#include "core/text.hpp"
#include "platform/windows/command_line.hpp"
#include "platform/windows/launch.hpp"
#include "platform/windows/registry.hpp"

#include <fcntl.h>
#include <io.h>

#include <bit>

namespace diorama::platform {

int process_id() {
    return static_cast<int>(GetCurrentProcessId());
}

std::filesystem::path own_program() {
    return file_of(nullptr);
}

std::filesystem::path program_beside(std::string_view name) {
    return own_program().replace_filename(wide(name) + L".exe");
}

std::error_code exec(std::vector<std::string> words) {
    Process program;
    if (const std::error_code cause = program.start(
            {.program = core::path_of(words.front()).make_preferred(),
             .arguments = {std::make_move_iterator(words.begin() + 1),
                           std::make_move_iterator(words.end())},
             .streams = {GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                         GetStdHandle(STD_ERROR_HANDLE)},
             .shares_console = true})) {
        return cause;
    }
    std::exit(static_cast<int>(program.wait()));
}

// The C library's words are in a code page, and it may have expanded wildcards where none belong.
std::vector<std::string> command_line(int /*count*/, char** /*words*/) {
    std::vector<std::string> words = split_words(narrow(GetCommandLineW()));
    words.erase(words.begin(), words.begin() + (words.empty() ? 0 : 1));
    return words;
}

std::optional<std::string> environment(const char* name) {
    const std::wstring wanted = wide(name);
    if (GetEnvironmentVariableW(wanted.c_str(), nullptr, 0) == 0) {
        return std::nullopt;
    }
    return narrow(text_from([&wanted](wchar_t* text, DWORD size) {
        return GetEnvironmentVariableW(wanted.c_str(), text, size);
    }));
}

std::vector<std::string> paths_in_environment(const char* name) {
    std::string list = environment(name).value_or("");
    std::erase(list, '"');
    const std::vector<std::string_view> paths = core::split(list, ";");
    return {paths.begin(), paths.end()};
}

void suggest_environment(const char* name, const std::string& value) {
    if (!environment(name)) {
        _wputenv_s(wide(name).c_str(), wide(value).c_str());
    }
}

// Its heap has no such setting.
void keep_freed_memory() {}
void fault_in_kept_memory() {}

void settle_inheritance() {
    // No dialog asks for a disk in an empty drive.
    SetErrorMode(SEM_FAILCRITICALERRORS);
    const auto is_closed = [](std::FILE* stream) { return _fileno(stream) < 0; };
    if (is_closed(stderr) && (GetConsoleCP() != 0 || AttachConsole(ATTACH_PARENT_PROCESS) != 0)) {
        for (std::FILE* stream : {stdout, stderr}) {
            if (is_closed(stream)) {
                // Only a console that is open for reading too tells its mode. Wine's freopen
                // refuses a stream that is closed.
                stream->_file = _open("CONOUT$", _O_RDWR);
            }
        }
    }
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        if (!is_closed(stream)) {
            _setmode(_fileno(stream), _O_BINARY);
        }
    }
}

std::size_t core_count() {
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    // A mask covers one group of at most 64 processors.
    return own == all ? GetActiveProcessorCount(ALL_PROCESSOR_GROUPS) : std::popcount(own);
}

std::string processor_name() {
    const std::string name = narrow(
        registry_text(HKEY_LOCAL_MACHINE, LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                      L"ProcessorNameString"));
    return name.empty() ? "unknown" : std::string{core::trim(name)};
}

// It is sought beside this program and among the system's own, and never in the working folder.
SharedLibrary::SharedLibrary(const char* name)
    : handle_{LoadLibraryExW(wide(name).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)} {}

void* SharedLibrary::address_of(const char* name) const {
    return loaded() ? reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name))
                    : nullptr;
}

} // namespace diorama::platform
