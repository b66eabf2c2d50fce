// Running a program that may crash, hang or fill the memory, at no risk to this process.
#pragma once

#include "core/bytes.hpp"

#include <chrono>
#include <system_error>

namespace diorama::platform {

/// Linux runs its `image` from memory, and seeks its libraries first in a folder NAME.libs beside
/// the file that holds this code. Windows runs only files, and takes NAME.exe from beside that.
struct HelperProgram {
    std::string name;
    core::ByteView image;
};

struct Confinement {
    /// A program that waits, or gets little of the processor, has eight times as long by the clock.
    std::chrono::seconds processor_time{};
    std::size_t memory_bytes = 0;
    std::size_t output_bytes = 0; ///< It is stopped once it has written more.
};

struct ConfinedRun {
    std::error_code failure; ///< Why it could not be started.
    bool ran_out_of_time = false;
    core::Bytes output; ///< What it wrote until it ended, in whatever way.
};

/// The program is under its limits before it gets any of
/// `input`. Nothing of this process runs in the child, and no signal handler is set, so it is safe
/// from any thread of any host.
ConfinedRun run_confined(const HelperProgram& program, core::ByteView input,
                         const Confinement& limits);

} // namespace diorama::platform
