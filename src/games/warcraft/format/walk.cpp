#include "games/warcraft/format/walk.hpp"

#include "core/text.hpp"

#include <map>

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
    static const std::map<std::string_view, Subject::Kind> kinds = [] {
        std::map<std::string_view, Subject::Kind> all{{noun_for(core::tag("SEQS")), sequence},
                                                      {noun_for(core::tag("GEOS")), mesh},
                                                      {noun_for(core::tag("MTLS")), material}};
        for (const std::string_view tag :
             core::split("BONE LITE HELP ATCH PREM PRE2 CORN RIBB EVTS CLID", " ")) {
            all.emplace(noun_for(core::tag(tag)), node);
        }
        return all;
    }();
    const auto found = kinds.find(noun);
    const Subject::Kind kind = found != kinds.end() ? found->second : record;
    return {kind, noun, index, name != nullptr ? core::to_utf8(name->value) : ""};
}

Subject detail_of(Subject record, std::string_view detail) {
    record.detail = detail;
    return record;
}

} // namespace diorama::warcraft::mdx
