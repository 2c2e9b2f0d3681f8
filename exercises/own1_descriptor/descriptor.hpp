// Step own1: a descriptor. Read docs/ownership/own1_descriptor.md first.
//
// A Descriptor owns one open file. You write the whole class.
//   - Descriptor(const std::string& path, int flags) opens the file with those flags, and with mode
//     0600 if that creates it. int get() const gives the descriptor.
//   - If the open fails, the constructor throws a std::system_error that holds errno.
//   - The destructor closes the descriptor, even if it is 0. It never throws, even if that fails.
//   - void close() closes it early. After that get() gives -1, and neither close() nor the
//     destructor closes anything.
//   - If closing fails for any reason, close() throws a std::system_error that holds errno. The
//     descriptor still counts as closed.
//   - A Descriptor can be neither copied nor moved, by construction or by assignment.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace lifespan {

class Descriptor {
 public:
  // TODO: write the whole class.
};

}  // namespace lifespan
