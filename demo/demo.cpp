#include "demo/demo.hpp"
namespace diorama::demo {
Result<> write_sources(const std::filesystem::path&) {
    return {};
}
std::vector<Shot> shots(const std::filesystem::path&, const tools::Request&) {
    return {};
}
std::string next_steps(const std::filesystem::path&) {
    return {};
}
} // namespace diorama::demo
