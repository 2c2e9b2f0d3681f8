// The recorder of repair fix2. docs/repairs/fix2_recorder.md has its contract.
#pragma once

#include <memory>
#include <string>

namespace lifespan {

class Recorder {
 public:
  Recorder() = default;
  virtual ~Recorder() = default;
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  virtual void record(const std::string& channel, const std::string& line) = 0;
  virtual void finish(const std::string& channel) = 0;
};

std::unique_ptr<Recorder> make_recorder();

}  // namespace lifespan
