#include "media/ffmpeg.hpp"

#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"

#include <fmt/core.h>

namespace diorama::media {

Result<> Ffmpeg::start(const ClipOptions& frames, std::string_view words, const Spool* second_input,
                       std::string_view its_form) {
    // The encoders' output depends on their thread count, so it must not follow the machine's.
    constexpr std::string_view repeatable =
        "-threads 4 -fflags +bitexact -flags +bitexact -map_metadata -1";
    if (const std::error_code cause = output_.open(file_)) {
        return output::write_error(file_.path(), cause);
    }
    std::vector<std::string> command;
    const auto add = [&command](std::string_view options, const Spool* file = nullptr) {
        for (const std::string_view word : core::split(options, " ")) {
            command.emplace_back(word);
        }
        if (file != nullptr) {
            command.push_back("file:" + file->file().path_for_child());
        }
    };
    // Without -xerror it ends with status 0 after a disk has filled up.
    add(fmt::format("ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pixel_format {} "
                    "-video_size {}x{} -framerate {} -i pipe:0",
                    frames.transparent ? "rgba" : "rgb0", frames.width, frames.height, frames.fps));
    if (second_input != nullptr) {
        add(fmt::format("{} -i", its_form), second_input);
    }
    add(fmt::format("{} {}", words, repeatable), &output_);
    if (const std::error_code cause =
            program_.start(std::move(command),
                           {&output_.file(), second_input ? &second_input->file() : nullptr})) {
        return core::machine_error(
            "ffmpeg-missing", core::text_of(file_.path()),
            "GIF, MP4 and WebM need the ffmpeg program, which cannot be started: " +
                cause.message(),
            "install ffmpeg (on Windows, put ffmpeg.exe beside this program), or write a .webp "
            "clip");
    }
    return {};
}

Result<> Ffmpeg::feed(core::ByteView pixels) {
    return program_.feed(pixels) ? Result<>{} : failure(program_.finish());
}

Result<> Ffmpeg::finish() {
    if (const std::string ending = program_.finish(); !ending.empty()) {
        return failure(ending);
    }
    return output_.size() == 0 ? failure("wrote nothing") : Result<>{};
}

Diagnostic Ffmpeg::cut_short() const {
    return failure("wrote a file that is not whole");
}

Diagnostic Ffmpeg::failure(const std::string& ending) const {
    if (const std::error_code full = make_error_code(std::errc::no_space_on_device);
        ending.find(full.message()) != std::string::npos) {
        return output::write_error(file_.path(), full);
    }
    return core::machine_error(
        "ffmpeg-failed", core::text_of(file_.path()), "ffmpeg " + ending,
        "install an ffmpeg that has libx264, libvpx and libopus, or write a .webp clip");
}

} // namespace diorama::media
