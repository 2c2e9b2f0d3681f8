// The one copy of the everyday templates that answer_prelude.hpp declares extern.
#include "harness/answer_prelude.hpp"

template class std::basic_string<char>;
template class std::vector<std::string>;
