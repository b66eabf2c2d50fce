// One list of options serves the parser, the batch journal and the copied command.
#include "api/request_options.hpp"
#include "support/check.hpp"

namespace diorama::api {
namespace {

std::vector<std::string> words_of(const Request& request) {
    std::vector<std::string> words;
    for (const Setting& setting : settings_of(request)) {
        words.push_back(setting.name + '=' + setting.value.value_or(""));
    }
    return words;
}

TEST(RequestOptions, EachThatCanChangeAnOutputIsSpelledSoThatItReadsBack) {
    EXPECT_THAT(words_of({}), testing::IsEmpty());
    Request blank;
    for (std::size_t i = 0; i < options_of(blank).size(); ++i) {
        Request changed;
        const Option option = options_of(changed)[i].option;
        for (const char* value :
             {"2", "1", "1,2,3", "#102030", "off", "hd", "none", "decals=7", "flat"}) {
            changed = {};
            if (option.read(value) && !words_of(changed).empty()) {
                break;
            }
        }
        const std::vector<Setting> settings = settings_of(changed);
        ASSERT_EQ(settings.size(), option.name == "--threads" ? 0U : 1U) << option.name;
        Request again;
        for (const Setting& setting : settings) {
            EXPECT_TRUE(options_of(again)[i].option.read(setting.value.value_or("")))
                << option.name;
        }
        EXPECT_EQ(words_of(again), words_of(changed));
    }
}

} // namespace
} // namespace diorama::api
