#include "games/warcraft/format/walk.hpp"

#include "core/text.hpp"

#include <fmt/core.h>

namespace diorama::warcraft::mdx {

std::string_view noun_for(core::Tag tag) {
    constexpr auto nouns =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"SEQS", "sequence"},
                                                                      {"GLBS", "global sequence"},
                                                                      {"MTLS", "material"},
                                                                      {"TEXS", "texture"},
                                                                      {"TXAN", "texture animation"},
                                                                      {"GEOS", "geoset"},
                                                                      {"GEOA", "geoset animation"},
                                                                      {"BONE", "bone"},
                                                                      {"LITE", "light"},
                                                                      {"HELP", "helper"},
                                                                      {"ATCH", "attachment"},
                                                                      {"PIVT", "pivot"},
                                                                      {"PREM", "model emitter"},
                                                                      {"PRE2", "particle emitter"},
                                                                      {"CORN", "popcorn emitter"},
                                                                      {"RIBB", "ribbon"},
                                                                      {"CAMS", "camera"},
                                                                      {"EVTS", "event"},
                                                                      {"CLID", "collision shape"},
                                                                      {"FAFX", "face effect"},
                                                                      {"BPOS", "bind pose"}});
    for (const auto& [chunk, noun] : nouns) {
        if (core::tag(chunk) == tag) {
            return noun;
        }
    }
    return "chunk";
}

std::string label(std::string_view noun, std::size_t index, const Text* name) {
    return name != nullptr && !name->value.empty()
               ? fmt::format("{} \"{}\"", noun, core::to_utf8(name->value))
               : fmt::format("{} {}", noun, index);
}

} // namespace diorama::warcraft::mdx
