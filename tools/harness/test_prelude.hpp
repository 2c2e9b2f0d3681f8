// Precompiled, and put in front of every test file.
#pragma once

#include <gtest/gtest.h>

#include "harness/answer_prelude.hpp"
