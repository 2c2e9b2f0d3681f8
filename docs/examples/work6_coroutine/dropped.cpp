// The picture on step work6's page.
#include <gtest/gtest.h>

#include <cstdio>
#include <memory>

#include "given/session_promise.hpp"
#include "support/scratch_folder.hpp"

namespace dropped {

using lifespan::serving;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

// It owns nothing, so that the test can show each call.
struct Bare {
  using promise_type = lifespan::SessionPromise<Bare>;
  explicit Bare(std::coroutine_handle<promise_type> handle) : frame(handle) {}
  std::coroutine_handle<promise_type> frame;
};

Bare serve() {
  File file(fopen("pool", "w"));
  co_yield serving;
  File never(fopen("flush", "w"));
}

TEST(Example, DestroyingAFrameRunsItsGuards) {
  const support::ScratchFolder folder;
  auto frame = serve().frame;
  frame.resume();
  frame.destroy();
  EXPECT_TRUE(support::open_files_here().empty());
}

}  // namespace dropped
