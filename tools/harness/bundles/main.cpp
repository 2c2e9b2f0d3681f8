// main(), and the helpers that nearly every step uses. As one unit they compile in half the time.
// No sanitizer watches this unit, so one object serves under each. It must hold no hook, and no
// atomic that puts threads in order, which ThreadSanitizer would not see.
#include "harness/lanes.cpp"
#include "harness/test_main.cpp"
#include "support/arguments.cpp"
#include "support/awkward.cpp"
#include "support/choices.cpp"
#include "support/difference.cpp"
#include "support/failures.cpp"
#include "support/journal.cpp"
#include "support/kernel.cpp"
#include "support/last_words.cpp"
#include "support/names.cpp"
#include "support/record.cpp"
#include "support/replay.cpp"
#include "support/sequences.cpp"
