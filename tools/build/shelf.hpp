// Keeps one kind of large product within a budget, since students' home folders have quotas. Those
// used longest ago are deleted, and are made again if they are wanted.
#pragma once

#include "base/files.hpp"

namespace scopelings {

// While it lasts, no thread or process deletes the product. Take it before making the product.
class Hold {
 public:
  explicit Hold(const fs::path& product);

 private:
  Descriptor descriptor_;
};

class Shelf {
 public:
  // `list` is a file in the folder that holds the products, however deep.
  Shelf(fs::path list, std::size_t megabytes) : list_(std::move(list)), megabytes_(megabytes) {}

  // Notes that this one was just used, and deletes whatever no longer fits.
  void put(const fs::path& product) const {
    keep_latest(product.lexically_relative(list_.parent_path()));
  }
  void trim() const { keep_latest(""); }
  // The products stay.
  void forget_all() const { fs::remove(list_); }

 private:
  void keep_latest(const std::string& newest) const;

  fs::path list_;
  std::size_t megabytes_;
};

}  // namespace scopelings
