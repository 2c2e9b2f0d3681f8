// Another right answer: the rule of zero. Streams own the files, and a map never moves them.
#include <fstream>
#include <map>
#include <memory>
#include <string>
#include <system_error>

#include "given/recorder.hpp"

namespace lifespan {
namespace {

class StreamRecorder final : public Recorder {
 public:
  void record(const std::string& channel, const std::string& line) override {
    std::ofstream& file =
        files_.try_emplace(channel, channel + ".txt", std::ios::app).first->second;
    if (file << line << '\n' << std::flush) return;
    files_.erase(channel);
    throw std::system_error(std::make_error_code(std::errc::io_error), channel);
  }

  void finish(const std::string& channel) override { files_.erase(channel); }

 private:
  std::map<std::string, std::ofstream> files_;
};

}  // namespace

std::unique_ptr<Recorder> make_recorder() { return std::make_unique<StreamRecorder>(); }

}  // namespace lifespan
