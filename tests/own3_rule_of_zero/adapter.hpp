// The learner's sinks, as the tests see it. Only adapter.cpp includes sinks.hpp, so a save does not
// recompile the tests, and a class that is half written still builds.
#pragma once

#include <memory>
#include <string>

namespace lifespan::own3 {

// Holds a sink of one kind. Call each function only if that kind can do it.
class Box {
 public:
  virtual ~Box() = default;
  virtual void write(const std::string& line) = 0;
  virtual std::unique_ptr<Box> move_construct() = 0;
  virtual void move_assign(Box& from) = 0;
};

struct SinkKind {
  bool construct;
  bool copy;
  bool move;
  bool move_noexcept;
  std::unique_ptr<Box> (*make)(const std::string& path);
  // Makes one, writes a line through a std::unique_ptr<Sink>, and lets that destroy it.
  void (*use_through_base)(const std::string& path, const std::string& line);
};

extern const SinkKind file_sink;
extern const SinkKind table_sink;
extern const bool has_virtual_destructor;

}  // namespace lifespan::own3
