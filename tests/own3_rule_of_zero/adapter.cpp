#include "adapter.hpp"

#include <cstdlib>
#include <type_traits>
#include <utility>

#include "sinks.hpp"

namespace lifespan::own3 {
namespace {

// Templates, so that what a class lacks is never compiled.
template <class S>
concept Made = std::is_constructible_v<S, const std::string&> && std::is_convertible_v<S*, Sink*>;

template <class S>
class BoxOf final : public Box {
 public:
  explicit BoxOf(const std::string& path) : sink_(path) {}
  explicit BoxOf(S* source) : sink_(std::move(*source)) {}

  void write(const std::string& line) override { sink_.write(line); }
  std::unique_ptr<Box> move_construct() override {
    if constexpr (std::is_move_constructible_v<S>) return std::unique_ptr<Box>(new BoxOf(&sink_));
    std::abort();
  }
  void move_assign(Box& from) override {
    if constexpr (std::is_move_assignable_v<S>) sink_ = std::move(static_cast<BoxOf&>(from).sink_);
  }

 private:
  S sink_;
};

template <class S>
std::unique_ptr<Box> make(const std::string& path) {
  if constexpr (Made<S>) return std::unique_ptr<Box>(new BoxOf<S>(path));
  std::abort();
}

template <class S, class Base>
void use_through(const std::string& path, const std::string& line) {
  if constexpr (Made<S> && std::has_virtual_destructor_v<Base> && std::is_destructible_v<Base>) {
    const std::unique_ptr<Base> sink(new S(path));
    sink->write(line);
  }
}

template <class S>
constexpr SinkKind kind_of{
    .construct = Made<S>,
    .copy = std::is_copy_constructible_v<S> || std::is_copy_assignable_v<S> ||
            std::is_constructible_v<S, S&> || std::is_assignable_v<S&, S&>,
    .move = std::is_move_constructible_v<S>&& std::is_move_assignable_v<S>,
    .move_noexcept = std::is_nothrow_move_constructible_v<S>&& std::is_nothrow_move_assignable_v<S>,
    .make = make<S>,
    .use_through_base = use_through<S, Sink>};

}  // namespace

const SinkKind file_sink = kind_of<FileSink>;
const SinkKind table_sink = kind_of<TableSink>;
const bool has_virtual_destructor =
    std::has_virtual_destructor_v<Sink> && std::is_destructible_v<Sink>;

}  // namespace lifespan::own3
