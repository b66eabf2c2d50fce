// What is in a World of Warcraft file, and what it needs.
#pragma once

#include "asset/document.hpp"
#include "games/wow/play/layout.hpp"
#include "games/wow/play/paths.hpp"

namespace diorama::wow {

/// It reads every group.
void describe_building(const Layout& layout, asset::Loader& loader, Description& description);
void list_files(const wmo::Root& root, const Paths& paths, asset::Dependencies& dependencies);
void describe_group(const wmo::Group& group, Description& description);
void describe_model(const m2::Model& model, Description& description);

} // namespace diorama::wow
