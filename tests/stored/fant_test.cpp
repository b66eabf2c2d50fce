// FANT as text.
#include "stored/copy.hpp"

namespace diorama::test {
namespace {

TEST(StoredFantText, GivesTheBinaryFileThatItWasMadeFrom) {
    Copy copy{"1/fant"};
    copy.run("convert crier.json -o again.fan");
    ASSERT_FALSE(copy.read("crier.fan").empty());
    EXPECT_TRUE(copy.read("again.fan") == copy.read("crier.fan"));
}

} // namespace
} // namespace diorama::test
