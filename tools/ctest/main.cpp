#include "ctest/jobs.hpp"

int main(int argc, char** argv) { return scopelings::run_ctest_job(argc, argv); }
