#include "reports/dispatch.hpp"

#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/entry.hpp"
#include "coach/commands.hpp"
#include "reports/stryker_report.hpp"
#include "reports/trace_page.hpp"

namespace scopelings {

int run_report_command(const Builder& builder, const Options& options) {
  const Kit& kit = builder.kit();
  if (options.command == "trace") {
    return trace_command(builder, options, [&](const Trace& trace, const Step& step) {
      if (options.value("html").empty()) return;
      write_named_file(options.value("html"), trace_page(kit, trace, step));
      fmt::print("\nWrote {}\n", options.value("html"));
    });
  }
  const Hunt result = [&] {
    const ProgressBar progress("Hunting", 1);
    return hunt(builder, kit.step(options.argument(0)));
  }();
  fmt::print("{}", hunt_as_json(kit, result));
  return exit_status(result.status());
}

}  // namespace scopelings
