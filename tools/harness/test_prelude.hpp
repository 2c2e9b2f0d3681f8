// Precompiled, and put in front of every test file.
#pragma once

#include "harness/answer_prelude.hpp"
// After that, so that its extern templates hold in here too.
#include <gtest/gtest.h>

// Only GoogleTest's own library uses these, but GCC would instantiate them for every file. See
// rare_instances.cpp.
extern template class std::vector<testing::TestInfo*>;
extern template class std::vector<testing::internal::ParameterizedTestSuiteInfoBase*>;
extern template class testing::internal::MatcherBase<const std::string&>;
extern template class testing::internal::MatcherBase<std::string>;
extern template class testing::internal::MatcherBase<const std::string_view&>;
extern template class testing::internal::MatcherBase<std::string_view>;
