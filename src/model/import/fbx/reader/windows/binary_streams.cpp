// Before `main`, this stops Windows from changing line ends in the standard streams, and from
// showing a dialog at a crash.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>

namespace {

[[gnu::constructor]] void settle_streams() {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
}

} // namespace
