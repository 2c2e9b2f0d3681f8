#include "teach/dispatch.hpp"

int main(int argc, char** argv) {
  using namespace scopelings;
  return run_program(Program::teach, run_teaching_command, argc, argv);
}
