// The helpers that nearly every step uses. As one unit they compile in half the time.
#include "support/arguments.cpp"
#include "support/awkward.cpp"
#include "support/choices.cpp"
#include "support/difference.cpp"
#include "support/last_words.cpp"
#include "support/names.cpp"
#include "support/replay.cpp"
#include "support/sequences.cpp"
