// The textures that are written beside a Warcraft model.
#pragma once

#include "asset/document.hpp"
#include "games/warcraft/play/load_context.hpp"

#include <set>

namespace diorama::warcraft {

/// By the path that the model has for each.
using Pictures = std::map<std::string, Image>;

/// A path that none of the model's textures has, in letters that every tool takes, with the
/// extension that suits its version.
std::string fresh_path(const mdx::Model& model, std::string_view name);

/// Changes a path in the model and among its pictures.
void repath(mdx::Model& model, Pictures& pictures, const std::string& from, const std::string& to);

/// Whether it is a DDS or a TIFF, which the classic game does not load.
bool is_modern_texture(const mdx::Texture& texture);
/// Loads each of those. One that is missing warns.
void load_modern_textures(const mdx::Model& model, const LoadContext& context, Pictures& pictures);

/// Encodes the pictures that the model uses. It changes each path that the model's version cannot
/// load, or that would lead out of its folder.
Result<std::vector<asset::Companion>> companions_of(mdx::Model& model, Pictures pictures,
                                                    const ConvertOptions& options,
                                                    std::set<std::string>& losses);

/// Gives the version 800 of an HD model the two layers by which that has team colour.
void keep_team_color(const mdx::Model& hd, mdx::Model& classic, const LoadContext& context,
                     Pictures& pictures, std::set<std::string>& losses);

} // namespace diorama::warcraft
