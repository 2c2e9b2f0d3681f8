// The templates that the preludes declare extern and hardly anything uses. This is built only if
// a link misses one.
#include "harness/test_prelude.hpp"

template class std::basic_string<wchar_t>;
template class std::basic_string<char8_t>;
template class std::basic_string<char16_t>;
template class std::basic_string<char32_t>;
template class std::basic_string_view<wchar_t>;
template class std::basic_string_view<char8_t>;
template class std::basic_string_view<char16_t>;
template class std::basic_string_view<char32_t>;
template class std::vector<testing::TestInfo*>;
template class std::vector<testing::internal::ParameterizedTestSuiteInfoBase*>;
template class testing::internal::MatcherBase<const std::string&>;
template class testing::internal::MatcherBase<std::string>;
template class testing::internal::MatcherBase<const std::string_view&>;
template class testing::internal::MatcherBase<std::string_view>;
