#pragma once

#include <cstddef>
#include <cstring>
#include <functional>
#include <type_traits>
#include <utility>

namespace support {
namespace detail {

inline constexpr std::size_t room_for_captures = 64;

template <class Function>
constexpr bool fits = sizeof(Function) <= room_for_captures &&
                      alignof(void*) % alignof(Function) == 0;

// Copying its bytes copies it, and it has nothing to destroy.
template <class Function>
concept Plain =
    std::is_class_v<Function> && std::is_trivially_copyable_v<Function> && fits<Function>;

template <class Function, class Result, class... Parameters>
concept PlainFunction = Plain<Function> && std::is_invocable_r_v<Result, Function&, Parameters...>;

template <class Function, class Result, class... Parameters>
concept OtherFunction = !Plain<Function> && std::is_invocable_r_v<Result, Function&, Parameters...>;

}  // namespace detail

template <class Signature>
class Callable;

// Keeps a copy of a function, as std::function does. With that, an unoptimised build compiles a
// dozen functions for each lambda. With this it compiles two, if the lambda captures only
// references, pointers and numbers.
template <class Result, class... Parameters>
class Callable<Result(Parameters...)> {
 public:
  Callable() = default;
  Callable(std::nullptr_t) {}

  template <detail::PlainFunction<Result, Parameters...> Function>
  Callable(const Function& function) : Callable(&function, sizeof function, call<Function>) {}
  template <detail::OtherFunction<Result, Parameters...> Function>
  Callable(Function function) : any_other_(std::move(function)) {}

  explicit operator bool() const { return call_ != nullptr || any_other_; }

  Result operator()(Parameters... parameters) const {
    if (call_ == nullptr) return any_other_(static_cast<Parameters&&>(parameters)...);
    return call_(bytes_, static_cast<Parameters&&>(parameters)...);
  }

 private:
  using Call = Result (*)(void* function, Parameters...);

  Callable(const void* function, std::size_t size, Call call) : call_(call) {
    std::memcpy(bytes_, function, size);
  }

  template <class Function>
  static Result call(void* function, Parameters... parameters) {
    return static_cast<Result>(
        (*static_cast<Function*>(function))(static_cast<Parameters&&>(parameters)...));
  }

  alignas(void*) mutable unsigned char bytes_[detail::room_for_captures]{};
  Call call_ = nullptr;
  std::function<Result(Parameters...)> any_other_;
};

}  // namespace support
