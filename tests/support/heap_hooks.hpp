#pragma once

namespace support {

// Connects the system's allocator to note_allocation() and note_release().
void hook_heap();

}  // namespace support
