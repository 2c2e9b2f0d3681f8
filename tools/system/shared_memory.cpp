#include "system/shared_memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/error.hpp"

namespace scopelings {

SharedMemory::SharedMemory(std::size_t size)
    : descriptor_(memfd_create("scopelings", MFD_CLOEXEC | MFD_ALLOW_SEALING), "shared memory"),
      size_(size),
      address_(MAP_FAILED) {
  // Sealed, since a command that shrank it would crash this program.
  if (ftruncate(descriptor(), static_cast<off_t>(size)) == 0 &&
      fcntl(descriptor(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) == 0) {
    address_ = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor(), 0);
  }
  if (address_ == MAP_FAILED) throw Error("cannot share memory: {}", std::strerror(errno));
}

SharedMemory::~SharedMemory() { munmap(address_, size_); }

}  // namespace scopelings
