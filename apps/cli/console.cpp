#include "console.hpp"

#include "api/offers.hpp"
#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/terminal.hpp"
#include "core/text.hpp"
#include "platform/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

namespace diorama::cli {
namespace {

using namespace std::chrono_literals;

Result<> output_status() {
    if (std::ferror(stdout) == 0) {
        return {};
    }
    // The C library of Windows calls a pipe with no reader an invalid argument.
    const std::error_code cause{errno == EINVAL ? EPIPE : errno, std::generic_category()};
    return core::machine_error(
        "output-failed", "standard output", "it is cut short: " + cause.message(),
        cause == std::errc::broken_pipe
            ? "if that is not meant, see why the program after the | stopped reading"
        : cause == std::errc::no_space_on_device ? "free some space, or send it to another disk"
                                                 : "send it to a file or a pipe that is open");
}

} // namespace

Observer Console::observer(Progress kind) {
    return {
        [this](const Diagnostic& warning) { warn(warning); },
        [this, kind](std::size_t done, std::size_t total) { show_progress(kind, done, total); }};
}

Result<> Console::print(const std::string& line) {
    platform::write_text(stdout, core::escape_controls(line, "\n") + '\n');
    return output_status();
}

Result<> Console::print_styled(const std::string& text) {
    platform::write_text(stdout, core::escape_controls(text, "\n\x1b") + '\n');
    return output_status();
}

Result<> Console::flush() {
    std::fflush(stdout);
    return output_status();
}

void Console::say(const std::string& line) {
    platform::write_text(stderr, (std::exchange(bar_shown_, false) ? "\r\x1b[K" : "") +
                                     core::escape_controls(line, "\n") + '\n');
}

void Console::warn(const Diagnostic& warning) {
    warnings_.push_back(warning);
    if (!quiet_) {
        say(to_string(warning));
    }
}

/// A terminal gets a bar that is redrawn; a log gets a line now and then.
void Console::show_progress(Progress kind, std::size_t done, std::size_t total) {
    constexpr std::size_t width = 30;
    const bool terminal = platform::is_terminal(stderr);
    const auto now = std::chrono::steady_clock::now();
    if (bar_shown_ && done == total) {
        platform::write_text(stderr, "\r\x1b[K");
        bar_shown_ = false;
    }
    if (quiet_ || done == total || now - last_progress_ < (terminal ? 250ms : 3s)) {
        return;
    }
    last_progress_ = now;
    const std::string count =
        kind == Progress::baking
            ? fmt::format("baking: {}%", 100 * done / total)
            : fmt::format("{} {} of {}", kind == Progress::files ? "file" : "frame", done, total);
    if (terminal) {
        platform::write_text(
            stderr,
            fmt::format("\r[{:<{}}] {}", std::string(width * done / total, '#'), width, count));
        bar_shown_ = true;
    } else {
        say(count);
    }
}

void Console::close(const Result<>& outcome, const std::vector<std::string>& data) {
    if (!outcome) {
        say(to_string(outcome.error()));
    }
    if (quiet_) {
        return;
    }
    if (!outcome && outcome.error().code == "file-missing" &&
        std::ranges::any_of(data, [&](const std::string& layer) {
            return core::text_of(core::path_of(layer)) == outcome.error().file;
        })) {
        note_lack({}); // The game may be installed elsewhere.
    }
    std::size_t missing = 0;
    for (const Diagnostic& warning : warnings_) {
        if (warning.severity != Severity::error && warning.code.ends_with("-missing") &&
            warning.code != "event-row-missing") {
            ++missing;
            note_lack(warning.file);
        }
    }
    if (missing > 0) {
        say(fmt::format("hint: {} not found. Pass the game's folder, or the map or folder that the "
                        "model came with, as --data PATH.",
                        missing == 1 ? "1 file was" : fmt::format("{} files were", missing)));
    }
    for (const auto& [game, folder] : api::installations_to_offer(lacking_, data)) {
        say(fmt::format("hint: {} is installed here. To use its files, pass --data {}", game,
                        core::shell_word(core::text_of(folder))));
    }
}

} // namespace diorama::cli
