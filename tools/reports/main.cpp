#include "reports/dispatch.hpp"

int main(int argc, char** argv) {
  using namespace scopelings;
  return run_program(Program::report, run_report_command, argc, argv);
}
