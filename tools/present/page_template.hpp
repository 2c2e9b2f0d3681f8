#pragma once

#include "base/json.hpp"

namespace scopelings {

// The part of Mustache that the pages use: {{name}}, escaped for HTML; {{{name}}}, as it is;
// {{#name}}...{{/name}}, for each item of a list or if true; and {{^name}}...{{/name}}, if not.
std::string fill_template(std::string_view page, const Json& values);

}  // namespace scopelings
