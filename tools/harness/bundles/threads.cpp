// The helpers that every threaded step uses, as one unit.
#include "support/threads.cpp"
#include "support/interruptions.cpp"
#include "support/settle.cpp"
