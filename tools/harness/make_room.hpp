// What a trace gives up when it is full.
#pragma once

#include "harness/report.hpp"

namespace harness {

// Frees at least a quarter of it. The earlier runs of a sweep go first, and then what ended well.
// The latest events stay, and so do the first things that are still held, with their ways out.
void make_room(Trace& trace);

}  // namespace harness
