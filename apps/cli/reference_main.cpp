// `diorama-reference PAGE COMPLETION`, which the build runs to write those two files.
#include "output/file.hpp"
#include "reference.hpp"

#include <cstdio>

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
int main(int count, char** words) {
    using namespace diorama;
    if (count != 3) {
        std::fputs("usage: diorama-reference PAGE COMPLETION\n", stderr);
        return 2;
    }
    const cli::Reference reference = cli::reference();
    Result<> written = output::write_file({words[1]}, core::as_bytes(manual_page(reference)));
    written = written ? output::write_file({words[2]}, core::as_bytes(bash_completion(reference)))
                      : written;
    if (!written) {
        std::fprintf(stderr, "%s\n", to_string(written.error()).c_str());
    }
    return written ? 0 : 1;
}
