// From words to a program, in one pass.
#pragma once

#include "games/idtech/script/machine.hpp"
#include "games/idtech/script/program.hpp"

namespace diorama::idtech::script {

/// Adds a file's declarations. After an error in `findings`, the program is fit for nothing.
void compile_declarations(const Words& words, Program& program, Findings& findings);

/// A program with the machine's own events, these of the host, and all others of the games.
Program empty_program(HostEvents events);

/// The outcome of compiling one file.
struct Compiled {
    Program program; ///< Fit for nothing after an error.
    std::optional<Diagnostic> error;
    std::string lacking; ///< As `Findings::lacking`.
    std::vector<Diagnostic> warnings;
};

/// Adds a file to a copy of a program. What the game's main script would declare is stood in for,
/// when that is not mounted.
Compiled compile_file(const Program& base, const vfs::File& file, const vfs::FileSystem& files);

/// Makes the body of a function from bare statements. The program does not keep it.
std::shared_ptr<const Body> compile_statements(std::string_view text, const Program& program,
                                               Findings& findings);

} // namespace diorama::idtech::script
