// The names of a batch's outputs: whatever the inputs are called, all can be written side by side.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace diorama::batch {

constexpr std::string_view gallery_name = "index.html";
constexpr std::string_view manifest_name = "manifest.jsonl";
constexpr std::string_view journal_name = ".journal";

/// Fit for the name of a file. Different names may give the same one.
std::string safe_name(std::string_view name);

/// For each input's path, that of its output in `folder` without the extension. It is the same
/// path where that can be. No two differ only by case. With `are_folders`, each is to be a folder.
std::vector<std::string> output_names(std::span<const std::string> paths,
                                      const std::filesystem::path& folder, bool are_folders);

} // namespace diorama::batch
