// The binary form and the text form.
#include "core/text.hpp"
#include "puppet.hpp"

#include <fmt/core.h>
#include <rapidcheck.h>

#include <fstream>
#include <random>

namespace diorama::ecstatica {
namespace {

using test::failure;
using test::must;
using testing::HasSubstr;

/// Every section that its version has, full of junk: repeated names, ids out of range.
Fant random_file(unsigned seed) {
    std::mt19937 random{seed};
    const auto below = [&](std::size_t end) { return static_cast<std::uint16_t>(random() % end); };
    const auto any = [&] {
        return static_cast<std::int16_t>(below(2) == 0 ? below(5) - 1 : below(65536));
    };
    const auto name = [&] { return std::string(1 + below(2), "aB \"\\\xE9\n"[below(7)]); };

    Fant fant{.version = below(57)};
    fant.bare = fant.may_be_bare() && below(4) == 0 ? 1 : 0;
    fant.title = fant.has_title() ? name() : "";
    for (std::size_t table = 0; table < table_count; ++table) {
        std::generate_n(std::back_inserter(fant.names[table]),
                        fant.has(static_cast<Table>(table)) ? below(4) : 0, name);
    }
    for (std::size_t i = 0; i < fant.streams.size(); ++i) {
        const auto stream = static_cast<StreamKind>(i);
        for (int count = fant.has(stream) ? below(30) : 0; count > 0; --count) {
            Event made{static_cast<Class>(1 + below(event_classes().size() - 1)),
                       {any(), any(), any(), any()}};
            made.label = has_label(stream, made) ? name() : "";
            fant.streams[i].events.push_back(made);
            fant.streams[i].terminator[below(4)] = any();
        }
    }
    if (fant.has_codes()) {
        fant.codes.push_back({any(), {0x1001, 0xE003, 0x4142, 0}, {name(), ""}});
    }
    if (fant.has_sounds()) {
        fant.sounds.push_back({1, any(), below(9), below(9), 0, core::Bytes(below(40), 0x80)});
    }
    if (fant.has_textures()) {
        fant.textures.push_back({'T', any(), below(9), 2, 1, {0, 255}});
    }
    fant.has_map = fant.has_map_flag() ? below(2) : 0;
    fant.rest.resize(below(3), 7);
    return fant;
}

TEST(FantFiles, ComeBackByteForByteThroughRecordsAndThroughText) {
    EXPECT_TRUE(rc::check([](unsigned seed) {
        const core::Bytes bytes = write_fant(random_file(seed));
        const Fant read = must(read_fant(bytes, "f"));
        RC_ASSERT(write_fant(read) == bytes);
        const std::string text = write_fant_text(read);
        RC_ASSERT(write_fant(must(read_fant_text(core::as_bytes(text), "f"))) == bytes);
    }));
}

TEST(FantFiles, HaveBigEndianEventsAfterTheirNames) {
    Fant fant{.version = 4};
    fant.names[0] = {"P"};
    events_of(fant, StreamKind::actions) = {event(Class::rotate, 0, 0x102, -1, 3)};
    const core::Bytes bytes = write_fant(fant);
    EXPECT_EQ(core::Bytes(bytes.begin(), bytes.begin() + 24),
              (core::Bytes{'F', 'A', 'N', 'T', 0, 4, 'P', 0, 0,   0,   0, 0,
                           0,   0,   0,   1,   0, 0, 1,   2, 255, 255, 0, 3}));
}

TEST(FantFiles, CutShortAnywhereAreRefused) {
    const core::Bytes bytes = write_fant(puppet_file());
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_FALSE(read_fant(core::ByteView{bytes}.first(size), "f")) << size;
    }
}

/// The fault in an actor of two parts, A above B, that ends with this event at byte 59.
Diagnostic fault_of(const Event& last) {
    Fant fant{.version = 4};
    fant.names[0] = {"A", "B"};
    fant.names[1] = {"XY"};
    events_of(fant, StreamKind::actors) = {event(Class::add_thing), event(Class::add_part_to_thing),
                                           event(Class::add_part, 0, 1), last};
    const Result<Fant> read = read_fant(write_fant(fant), "bad.fan");
    return read ? failure(validate(*read, "bad.fan")) : read.error();
}

TEST(FantFiles, ABadClassIdOrParentIsNamedWithItsOffset) {
    for (const auto& [last, code] :
         {std::pair{event(static_cast<Class>(event_classes().size())), "bad-class"},
          {event(Class::rotate, 2), "bad-id"},
          {event(Class::add_part, 1, 0), "parent-cycle"}}) {
        const Diagnostic fault = fault_of(last);
        EXPECT_EQ(fault.code, code);
        EXPECT_EQ(fault.file, "bad.fan");
        EXPECT_EQ(fault.offset, 59);
    }
}

Result<Fant> from_text(const std::string& events) {
    const std::string text =
        R"({"format": "fant-text", "text_version": 1, "version": 30, "actors": [)" + events + "]}";
    return read_fant_text(core::as_bytes(text), "f.json");
}

TEST(FantText, NamesNeedNoTableAndAreWrittenBack) {
    const Fant fant =
        must(from_text(R"({"class": "rotate", "part": "Head", "angles": [1, -2, 3]} // So.
    )"));
    EXPECT_THAT(fant.table(Table::part), testing::ElementsAre("Head"));
    EXPECT_THAT(write_fant_text(fant),
                HasSubstr(R"({"class": "ROTATE", "part": "Head", "angles": [1, -2, 3]})"));
}

TEST(FantText, AMistakeIsNamedWithItsPlace) {
    const auto said = [](const std::string& events) {
        return to_string(failure(from_text(events)));
    };
    EXPECT_THAT(said(R"({"class": "SPIN"})"), HasSubstr("actors[0]: there is no class \"SPIN\""));
    EXPECT_THAT(said(R"({"class": "COLOUR", "part": "A", "color": 1})"), HasSubstr("\"color\""));
    EXPECT_THAT(said(R"({"class": "COLOUR", "part": "A", "colour": 70000})"), HasSubstr("70000"));
    EXPECT_EQ(failure(from_text("\n\n{,")).line, 3);
}

TEST(FantText, ALargeSoundAndManyEventsComeBack) {
    Fant fant{.version = 30};
    events_of(fant, StreamKind::actions).assign(20'000, event(Class::anchor_part, -1));
    fant.sounds.push_back({.data = core::Bytes(200'000, 0x80)});
    const Fant read = must(read_fant_text(core::as_bytes(write_fant_text(fant)), "f"));
    EXPECT_TRUE(write_fant(read) == write_fant(fant));
}

TEST(FantText, DeepNestingIsRefused) {
    EXPECT_THAT(failure(from_text(std::string(20, '[') + std::string(20, ']'))).message,
                HasSubstr("nested too deeply"));
}

std::string arguments_of(const EventClass& one) {
    if (one.has_vector()) {
        return fmt::format("{} [x, y, z]", one.fields[1].name);
    }
    std::string text;
    for (const Field& field : std::span{one.fields}.subspan(1)) {
        text +=
            fmt::format("{}{}", text.empty() ? "" : ", ", field.name.empty() ? "-" : field.name);
    }
    return text.substr(0, text.find_last_not_of("-, ") + 1);
}

std::string class_table_markdown() {
    constexpr std::array blendings{"", "linear", "shortest arc", "early"};
    std::string text = "| Id | Class | Index | a, b, c | Priority | Blends | Runs "
                       "|\n|---|---|---|---|---|---|---|\n";
    for (const EventClass& one : event_classes()) {
        const char* runs = one.pseudo ? "never" : one.blockable ? "unless blocked" : "always";
        text += fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", &one - event_classes().data(),
                            one.name, one.fields[0].name, arguments_of(one), one.priority,
                            blendings[static_cast<std::size_t>(one.blending)], runs);
    }
    return text;
}

TEST(FantManual, HoldsTheTableOfClasses) {
    std::ifstream page{DIORAMA_DOCS "/ecstatica.md"};
    const std::string text{std::istreambuf_iterator{page}, {}};
    EXPECT_TRUE(text.find(class_table_markdown()) != std::string::npos)
        << "docs/ecstatica.md should end with:\n"
        << class_table_markdown();
}

} // namespace
} // namespace diorama::ecstatica
