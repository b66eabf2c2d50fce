// What is fuzzed: each of our parsers, and all that is then done with what it read.
#pragma once

#include "core/bytes.hpp"

#include <filesystem>
#include <map>

namespace diorama::fuzz {

/// By game path, in lower case.
using Folder = std::map<std::string, std::string, std::less<>>;

/// Between the files of one input.
constexpr std::string_view separator = "\n@@@@\n";

struct Target {
    std::string_view name;
    /// The parts of an input become these files, among the `surroundings`.
    std::vector<std::string> paths;
    /// Answers whether the input was accepted.
    bool (*run)(const Target& target, const Folder& files);
    std::string entry = paths.front(); ///< The file that is opened.
};

const std::vector<Target>& targets();

/// Answers whether the input was accepted. Any input must come back, quickly.
bool run(const Target& target, std::string_view input);

/// Sound inputs to start from.
std::vector<std::string> seeds_of(const Target& target);

/// The files that inputs may refer to: the demo's, a small dungeon and those in fuzz/surroundings.
const Folder& surroundings();

/// The files under a folder of fuzz/, by their paths in it.
Folder stored(std::string_view folder);

} // namespace diorama::fuzz
