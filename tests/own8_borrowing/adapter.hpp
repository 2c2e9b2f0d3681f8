// The learner's Playlist, as the tests see it. Only adapter.cpp includes borrow_playlist.hpp, so a
// save does not recompile the tests, and a class that is half written still builds.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "given/cover.hpp"

namespace lifespan::playlist_adapter {

// What the class cannot do is null.
struct Operations {
  void* (*make)();
  void (*destroy)(void* list);
  std::size_t (*size)(const void* list);
  void (*add_string)(void* list, std::string& title);
  void (*add_constant)(void* list, const std::string& title);
  void (*add_temporary)(void* list, std::string& title);
  void (*add_view)(void* list, std::string_view title);
  void (*add_c_string)(void* list, const char* title);
  void (*add_own)(void* list, std::size_t index);
  // Asks for the title at `index`, then for the one at `other`, and only then reads the first.
  std::string (*title)(const void* list, std::size_t index, std::size_t other);
  // Whether two loans of one title are at one address.
  bool (*lends)(const void* list, std::size_t index);
  std::string (*take_first)(void* list);
  void (*repeat)(void* list);
  void (*set_cover)(void* list, std::unique_ptr<Cover>& cover);
  const Cover* (*cover)(const void* list);
  bool first_is_owned;
  bool takes_raw_pointer;
  bool takes_shared_ptr;
  bool takes_named_unique_ptr;
};

extern const Operations can;

}  // namespace lifespan::playlist_adapter
