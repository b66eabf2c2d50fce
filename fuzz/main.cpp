// libFuzzer's entry points. DIORAMA_FUZZ_TARGET names the target. With DIORAMA_FUZZ_SEEDS, the
// program only makes a folder there for each target, with its seeds.
#include "fuzz/targets.hpp"

#include <cstdlib>
#include <fstream>

namespace {

using namespace diorama::fuzz;

void write_seeds(const std::filesystem::path& root) {
    for (const Target& target : targets()) {
        std::filesystem::create_directories(root / target.name);
        int number = 0;
        for (const std::string& seed : seeds_of(target)) {
            std::ofstream{root / target.name / std::to_string(++number), std::ios::binary} << seed;
        }
    }
}

const Target& chosen_target() {
    if (const char* folder = std::getenv("DIORAMA_FUZZ_SEEDS")) {
        write_seeds(folder);
        std::exit(0);
    }
    const char* name = std::getenv("DIORAMA_FUZZ_TARGET");
    for (const Target& target : targets()) {
        if (name != nullptr && target.name == name) {
            return target;
        }
    }
    std::fputs("DIORAMA_FUZZ_TARGET names no target; see scripts/fuzz\n", stderr);
    std::exit(2);
}

const Target* target = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    target = &chosen_target();
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    run(*target, diorama::core::as_text({data, size}));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
