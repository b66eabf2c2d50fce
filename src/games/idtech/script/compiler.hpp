// From words to a program, in one pass.
#pragma once

#include "games/idtech/script/program.hpp"

namespace diorama::idtech::script {

/// Adds a file's declarations. After an error in `findings`, the program is fit for nothing.
void compile_declarations(const Words& words, Program& program, Findings& findings);

/// Makes the body of a function from bare statements. The program does not keep it.
std::shared_ptr<const Body> compile_statements(std::string_view text, const Program& program,
                                               Findings& findings);

} // namespace diorama::idtech::script
