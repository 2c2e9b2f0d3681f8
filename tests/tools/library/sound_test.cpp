// The checks do not cry wolf, and the hooks change nothing.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <zlib.h>

#include <deque>
#include <filesystem>
#include <fstream>
#include <future>
#include <list>
#include <map>
#include <sstream>
#include <thread>
#include <unordered_map>

#include "shared_code.hpp"
#include "support/checks.hpp"
#include "support/interruptions.hpp"
#include "support/scratch_folder.hpp"
#include "support/system_calls.hpp"
#include "tour.hpp"

namespace {

using namespace support;

std::string long_text() { return std::string(40, 'x'); }

TEST(Watching, ChangesNothing) {
  EXPECT_EQ(tour(), what_the_tour_gives);
  every_interruption([](Threads&) {});
  {
    const SystemCalls calls;
    EXPECT_EQ(tour(), what_the_tour_gives);
  }
  std::string seen;
  struct AtTheEnd {  // A destructor is watched, and nothing in it is made to fail.
    ~AtTheEnd() { seen = seen.empty() ? tour() : seen; }
    std::string& seen;
  };
  check_owner<no_copies>([&] { return AtTheEnd{seen}; });
  EXPECT_EQ(seen, what_the_tour_gives);
}

TEST(Sound, Containers) {
  check_owner(long_text, [](std::string& text) { return text == long_text(); });
  check_owner([] { return std::vector(2, long_text()); },
              [](auto& all) { return all.size() == 2; });
  check_owner([] { return std::deque<int>(3); });
  check_owner([] { return std::list<int>(3); });
  check_owner([] { return std::map<int, std::string>{{1, long_text()}}; });
  check_owner([] { return std::unordered_map<int, int>{{1, 2}}; });
  check_owner([] { return std::vector<std::unique_ptr<int>>(2); });
  check_owner(
      [] { return std::function<std::size_t()>([text = long_text()] { return text.size(); }); });
  check_owner([] { return 7; });
}

TEST(Sound, SmartPointers) {
  check_owner([] { return std::make_unique<int>(7); }, [](auto& number) { return *number == 7; });
  check_owner([] { return std::shared_ptr<int>(new int); });
  check_owner([] { return std::unique_ptr<FILE, int (*)(FILE*)>(std::tmpfile(), std::fclose); });
}

TEST(Sound, AClassMayForbidAMoveToItself) {
  struct Strict {
    Strict() = default;
    Strict(Strict&&) = default;
    void operator=(Strict&& other) noexcept { EXPECT_NE(this, &other); }
  };
  check_owner<no_self_move | no_copies>([] { return Strict(); });
}

TEST(Sound, Streams) {
  const ScratchFolder folder;
  put_file("in", "one two");
  check_owner([] { return std::ifstream("in"); }, [](auto& file) { return file.is_open(); });
  check_owner([] { return std::stringstream(long_text()); });
  check_cleanup([] { std::ofstream("out") << std::ifstream("in").rdbuf() << 1.5; });
  std::filesystem::create_directory("a folder with a long name");
  put_file("a folder with a long name/in", "");
  check_cleanup([] {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(".")) entry.exists();
  });
}

TEST(Sound, Threads) {
  check_owner([] { return std::jthread([] {}); });
  check_owner([] { return std::async(std::launch::async, long_text); });
  check_cleanup([] { std::thread(long_text).join(); });
  check_cleanup([] { std::thread([] {}).detach(); });
}

TEST(Sound, CachesThatFillUp) {
  check_cleanup([] { static const std::string once = long_text(); });
  check_cleanup([] {
    static std::unique_ptr<int> last;
    last = std::make_unique<int>();
  });
  check_cleanup([] {
    static std::list<std::string> recent;
    recent.push_back(long_text());
    if (recent.size() > 10) recent.pop_front();
  });
  check_cleanup([] {
    try {
      long_text();
    } catch (const std::bad_alloc&) {
      static const std::ifstream on_the_error_path("/dev/null");
    }
  });
}

TEST(Sound, CLibrariesAndMappings) {
  check_cleanup(cleans_up);
  check_cleanup([] {
    if (gzFile file = gzopen("/dev/null", "w")) gzputs(file, "text"), gzclose(file);
  });
  check_cleanup([] {
    const std::size_t page = getpagesize();
    void* const start = mmap(nullptr, 3 * page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) return;
    for (const int part : {1, 0, 2}) munmap(static_cast<char*>(start) + part * page, page);
  });
}

TEST(Sound, ALongSweepSaysWhatItLeftOut) {
  testing::internal::CaptureStdout();
  check_cleanup([] {
    for (int count = 0; count < most_failure_points + 5; ++count) use_new();
  });
  EXPECT_EQ(testing::internal::GetCapturedStdout(),
            "Of 2005 failure points, the first 2000 were tried. The last 5 were left out.\n");
}

}  // namespace
