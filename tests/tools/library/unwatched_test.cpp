// Linked with no hook at all.
#include <gtest/gtest.h>

#include "tour.hpp"

TEST(Unwatched, TheTourGivesWhatItSays) { EXPECT_EQ(tour(), what_the_tour_gives); }
