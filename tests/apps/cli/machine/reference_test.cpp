// The manual page, the completion and the manual, against the running command.
#include "apps/cli/command.hpp"

#include <fstream>

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Reference : public Command {
protected:
    std::vector<std::string> words_from(const std::string& line) const {
        const std::string out = shell(line).out;
        const std::vector<std::string_view> words = core::split(out, "\n");
        return {words.begin(), words.end()};
    }

    std::vector<std::string> commands() const {
        return words_from(
            fmt::format(R"('{}' --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')", program));
    }

    std::vector<std::string> options_of(const std::string& command) const {
        return words_from(
            fmt::format("'{}' {} --help | grep -oP '^  (-.,)?\\K--[a-z-]+'", program, command));
    }

    /// What bash offers for the last of these words; "no files" is among it when it offers none.
    std::vector<std::string> completions(const std::string& words) const {
        scratch.write("try.bash", fmt::format(R"(source '{}/diorama.bash'
            compopt() {{ echo no files; }}
            COMP_WORDS=(diorama {}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            $(complete -p diorama | grep -oP -- '-F \K\S+'); printf '%s\n' "${{COMPREPLY[@]}}")",
                                              DIORAMA_SHARE, words));
        return words_from("bash try.bash");
    }

    /// The project's pages, by path.
    static std::map<std::filesystem::path, std::string> pages() {
        std::map<std::filesystem::path, std::string> texts;
        for (const char* folder : {DIORAMA_ROOT, DIORAMA_ROOT "/docs", DIORAMA_ROOT "/demo"}) {
            for (const auto& entry : std::filesystem::directory_iterator{folder}) {
                if (entry.path().extension() == ".md") {
                    std::getline(std::ifstream{entry.path()}, texts[entry.path()], '\0');
                }
            }
        }
        return texts;
    }

    /// Whether a heading of the page has this anchor.
    static bool has_anchor(std::string_view page, std::string_view anchor) {
        return std::ranges::any_of(core::split(page, "\n"), [&](std::string_view line) {
            std::string words = core::lower_case(line.substr(line.find(' ') + 1));
            std::ranges::replace(words, ' ', '-');
            std::erase_if(words, [](unsigned char c) { return c != '-' && std::isalnum(c) == 0; });
            return line.starts_with('#') && words == anchor;
        });
    }
};

TEST_F(Reference, ManualPageIsCleanAndHasEveryOptionOfEveryCommand) {
    DIORAMA_SKIP_ON_WINDOWS("the zip has no manual page and no completion");
    const Outcome page =
        shell("LC_ALL=C MANWIDTH=200 man --warnings -l '" DIORAMA_SHARE "/diorama.1'");
    EXPECT_EQ(page.err, "");
    EXPECT_THAT(page.out, HasSubstr("diorama render FILE -o OUT [OPTION...]"));
    ASSERT_GE(commands().size(), 11);
    for (const std::string& command : commands()) {
        const std::size_t start = page.out.find("\n   " + command + '\n');
        ASSERT_NE(start, std::string::npos) << command;
        const std::string section =
            page.out.substr(start, page.out.find("  diorama " + command, start) - start);
        ASSERT_GT(options_of(command).size(), 5);
        for (const std::string& option : options_of(command)) {
            EXPECT_TRUE(option == "--help" || section.find(option) != std::string::npos)
                << command << ' ' << option;
        }
    }
    EXPECT_THAT(page.out, HasSubstr("Circle the model once during a clip"));
}

TEST_F(Reference, CompletionOffersEveryCommandAndOption) {
    DIORAMA_SKIP_ON_WINDOWS("the zip has no manual page and no completion");
    EXPECT_THAT(completions("''"), testing::IsSupersetOf(commands()));
    EXPECT_THAT(completions("b"), ElementsAre("build", "bake", "batch"));
    for (const std::string& command : commands()) {
        EXPECT_THAT(completions(command + " --"),
                    testing::UnorderedElementsAreArray(options_of(command)));
    }
}

TEST_F(Reference, CompletionOffersAnOptionsValuesAndLeavesPathsToBash) {
    DIORAMA_SKIP_ON_WINDOWS("the zip has no manual page and no completion");
    EXPECT_THAT(completions("bake --quality ''"),
                ElementsAre("no files", "draft", "normal", "high"));
    EXPECT_THAT(completions("render --culling = f"), ElementsAre("no files", "frustum"));
    EXPECT_THAT(completions("render --art ="), ElementsAre("no files", "hd", "sd"));
    EXPECT_THAT(completions("render --fps ''"), ElementsAre("no files"));
    EXPECT_THAT(completions("render --ground f"), ElementsAre("flat"));
    EXPECT_THAT(completions("render -o ''"), IsEmpty());
    EXPECT_THAT(completions("render --json m"), IsEmpty());
}

// Their inputs are absent, so each ends at once, but only after its options were understood.
TEST_F(Reference, CommandsInTheManualAreUnderstood) {
    std::size_t tried = 0;
    for (const auto& [path, page] : pages()) {
        for (const std::string_view line : core::split(page, "\n")) {
            if (line.starts_with("diorama ") && !line.starts_with("diorama demo")) {
                const Outcome outcome = run(
                    std::string{line.substr(8, line.find(" #") - 8)},
                    "export SDL_VIDEODRIVER=none SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_COUNT=1;");
                EXPECT_THAT(outcome.status, testing::AnyOf(1, 3, 4)) << path << ": " << line << '\n'
                                                                     << outcome.err;
                ++tried;
            }
        }
    }
    EXPECT_GT(tried, 30);
}

TEST_F(Reference, GettingStartedWorksAndPrintsWhatItShows) {
    const std::string page = pages().at(DIORAMA_ROOT "/docs/getting-started.md");
    std::map<std::string_view, std::string> blocks; // By their language.
    std::string_view language;
    const std::string_view steps = std::string_view{page}.substr(page.find("## A first picture"));
    for (const std::string_view line : core::split(steps, "\n")) {
        if (line.starts_with("```")) {
            language = line.substr(3);
        } else {
            blocks[language].append(line) += '\n';
        }
    }
    scratch.write("steps.sh", fmt::format("diorama() {{ '{}' \"$@\" || echo \"$1: $?\" >&3; }}\n{}",
                                          program, blocks["sh"]));
    const Outcome outcome = shell("sh -e steps.sh 3>failures");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(text("failures"), "check: 1\n") << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("no findings"));
    EXPECT_THAT(core::split(outcome.out, "\n"),
                testing::IsSupersetOf(core::split(blocks["text"], "\n")));
    EXPECT_TRUE(exists("first-steps/walker.webp") && exists("first-steps/mine.mp4"));
}

TEST_F(Reference, LinksInTheManualLeadSomewhere) {
    const auto all = pages();
    for (const auto& [path, page] : all) {
        for (std::size_t at = page.find("]("); at != std::string::npos;
             at = page.find("](", at + 1)) {
            const std::string link = page.substr(at + 2, page.find(')', at) - at - 2);
            const std::size_t hash = link.find('#');
            const auto target =
                hash == 0 ? path : (path.parent_path() / link.substr(0, hash)).lexically_normal();
            EXPECT_TRUE(
                std::filesystem::exists(target) &&
                (hash == std::string::npos || has_anchor(all.at(target), link.substr(hash + 1))))
                << path << ": " << link;
        }
    }
}

} // namespace
} // namespace diorama::test
