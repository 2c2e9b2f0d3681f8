// The library's events, under the names that the judge knows them by.
#pragma once

#include "support/events.hpp"

namespace harness {

using support::follow;
using support::Happening;
using support::tell;
using support::Thing;

}  // namespace harness
