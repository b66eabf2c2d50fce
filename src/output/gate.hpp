// The check that every file passes before it takes its name: a run never replaces what it has read.
#pragma once

#include "diorama/result.hpp"

#include <filesystem>
#include <memory>

namespace diorama::vfs {
class FileSystem;
class ReadLog;
} // namespace diorama::vfs

namespace diorama::output {

class Gate {
public:
    /// For a run that reads nothing, or that was asked to replace its input.
    Gate() = default;
    /// It knows all that is read through `files` and its copies, later too.
    explicit Gate(const vfs::FileSystem& files);

    /// Refuses a path that leads to a file that was read, or at which a picture was sought.
    Result<> admit(const std::filesystem::path& path) const;

private:
    std::shared_ptr<const vfs::ReadLog> read_;
};

/// A path to write, and the gate of the run that writes it.
struct Target {
    std::filesystem::path path;
    Gate gate;
};

} // namespace diorama::output
