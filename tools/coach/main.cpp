#include "coach/dispatch.hpp"

int main(int argc, char** argv) {
  using namespace scopelings;
  return run_program(Program::coach, run_coach_command, argc, argv);
}
