// Each field of a Request, declared once as an option. The command's parser, the batch journal, the
// command line that the viewer copies and the settings of the C API all come from this list.
#pragma once

#include "api/option.hpp"
#include "diorama/request.hpp"

namespace diorama::api {

/// Options that commands take together.
enum class Section { member, general, layers, playing, ground, picture, single };

struct RequestOption {
    Section section;
    Option option;
};

/// They are bound to the request's fields.
std::vector<RequestOption> options_of(Request& request);
/// One for each variant that the games declare. `lead` goes before its help.
std::vector<Option> variant_options(Variants& variants, std::string_view lead = {});
std::vector<Option> appearance_options(Appearance& appearance, std::string_view lead = {});

/// An option and its value, which a flag lacks.
struct Setting {
    std::string name;
    std::optional<std::string> value;
};

/// What turns the default request into this one, but for its file and its threads. Nothing else can
/// change an output.
std::vector<Setting> settings_of(Request request);

} // namespace diorama::api
