// The judge as ctest calls it: scopelings-judge KIT BUILD_FOLDER JOB [STEP [FILE]]
#pragma once

namespace scopelings {

int run_ctest_job(int argc, char** argv);

}  // namespace scopelings
