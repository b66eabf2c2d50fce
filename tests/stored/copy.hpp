// A copy of some stored files, and the command to try on them.
#pragma once

#include "stored/stored.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

namespace diorama::test {

using nlohmann::json;

class Copy {
public:
    explicit Copy(std::string_view folder_or_file) {
        std::filesystem::copy(stored(folder_or_file), scratch.path(),
                              std::filesystem::copy_options::recursive);
    }

    /// Gives the exit status. In the line, `diorama` is the built command.
    int shell(std::string_view line) {
        const int status = std::system(
            fmt::format(
                "cd '{}' && PATH='{}':$PATH && {{ {}; }} >'{}' 2>'{}'", scratch.path().string(),
                std::filesystem::path{command_or_wine(DIORAMA_COMMAND)}.parent_path().string(),
                line, (said_ / "out").string(), (said_ / "err").string())
                .c_str());
        out = read_bytes(said_ / "out");
        err = read_bytes(said_ / "err");
        return WEXITSTATUS(status);
    }

    /// Runs a command that must succeed with no warning, and gives what it prints with --json.
    json run(std::string_view arguments) {
        EXPECT_EQ(shell(fmt::format("diorama {} --json", arguments)), 0) << err;
        json answer = json::parse(out);
        for (const char* list : {"diagnostics", "warnings"}) {
            for (const json& diagnostic : answer.value(list, json::array())) {
                EXPECT_EQ(diagnostic["severity"], "note") << diagnostic;
            }
        }
        return answer;
    }

    std::string read(std::string_view name) const { return read_bytes(scratch / name); }

    /// For a file that holds the whole path of the folder in which it was made.
    void relocate(std::string_view name, std::string_view old_folder) const {
        std::string text = read(name);
        const std::string folder = scratch.path().generic_string();
        for (auto at = text.find(old_folder); at != std::string::npos;
             at = text.find(old_folder, at + folder.size())) {
            text.replace(at, old_folder.size(), folder);
        }
        scratch.write(name, text);
    }

    Scratch scratch;
    std::string out;
    std::string err;

private:
    Scratch said_;
};

} // namespace diorama::test
