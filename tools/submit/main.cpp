#include "submit/submit.hpp"

int main(int argc, char** argv) {
  using namespace scopelings;
  return run_program(Program::submit, run_submit_command, argc, argv);
}
