#include "games/warcraft/format/walk.hpp"

#include "core/text.hpp"

#include <algorithm>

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

Subject subject(std::string_view noun, std::size_t index, const Text* name) {
    using enum Subject::Kind;
    constexpr std::string_view node_tags = "BONE LITE HELP ATCH PREM PRE2 CORN RIBB EVTS CLID";
    static const std::vector<std::string_view> tags = core::split(node_tags, " ");
    const auto is = [noun](std::string_view tag) { return noun == noun_for(core::tag(tag)); };
    const Subject::Kind kind = std::ranges::any_of(tags, is) ? node
                               : is("SEQS")                  ? sequence
                               : is("GEOS")                  ? mesh
                               : is("MTLS")                  ? material
                                                             : record;
    return {kind, noun, index, name != nullptr ? core::to_utf8(name->value) : ""};
}

Subject detail_of(Subject record, std::string_view detail) {
    record.detail = detail;
    return record;
}

} // namespace diorama::warcraft::mdx
