// The picture on step 10's page.
#include <gtest/gtest.h>

#include <string>

#include "support/journal.hpp"

namespace three_guards {

struct Refused {};

class Running {
 public:
  Running(support::Journal& log, const std::string& name) : log_(log), name_(name) {
    if (name == "mail") throw Refused();
    log_.add_start(name);
  }
  ~Running() { log_.add_stop(name_); }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;

 private:
  support::Journal& log_;
  std::string name_;
};

void start_up(support::Journal& log) {
  Running a(log, "db");
  Running b(log, "cache");
  Running c(log, "mail");
}

TEST(Example, AFailedStartStopsJustThoseBeforeIt) {
  support::Journal log;
  try {
    start_up(log);
  } catch (Refused&) {
    EXPECT_EQ(log.text(), "[start db, start cache, stop cache, stop db]");
  }
}

}  // namespace three_guards
