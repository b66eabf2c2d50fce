// Every kind of file that Diorama reads. This is the one place that lists the games.
#pragma once

#include "asset/format.hpp"

namespace diorama::api {

/// In the order in which they are asked to sniff: the surest signatures first.
std::span<const asset::Format* const> formats();

} // namespace diorama::api
