// The names of a batch's outputs: whatever the inputs are called, all can be written side by side.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace diorama::batch {

constexpr std::string_view gallery_name = "index.html";
constexpr std::string_view gallery_files_name = "gallery_files";
constexpr std::string_view manifest_name = "manifest.jsonl";
constexpr std::string_view journal_name = ".journal";

/// Fit for the name of a file. Different names may give the same one.
std::string safe_name(std::string_view name);

/// That of an asset's page among the gallery's files. It depends on the asset's name alone.
std::string page_name(std::string_view name);

struct WantedName {
    std::string_view path; ///< That of the input.
    bool is_folder = false;
};

/// For each input, the path of its output in `folder` without the extension. It is the same path
/// where that can be. No two differ only by case.
std::vector<std::string> output_names(std::span<const WantedName> wanted,
                                      const std::filesystem::path& folder);

} // namespace diorama::batch
