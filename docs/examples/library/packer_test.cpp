#include "packer.hpp"

#include <gtest/gtest.h>

#include <support/checks.hpp>

TEST(Packer, IsASoundOwner) {
  support::check_owner([] { return Packer("a.gz"); }, [](Packer& p) { return p.write("text"); });
}

TEST(Save, CleansUpWhateverFails) {
  support::check_cleanup([] { save("a.gz", "text"); });
}
