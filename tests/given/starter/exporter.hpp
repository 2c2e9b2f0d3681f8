// The export of repair fix4. docs/repairs/fix4_exporter.md has its contract.
#pragma once

#include <functional>
#include <string>

namespace lifespan {

enum class Outcome { done, busy, cannot_read, cannot_write };

using Convert = std::function<std::string(const std::string& row)>;

Outcome export_rows(const std::string& source, const std::string& target, const Convert& convert);

}  // namespace lifespan
