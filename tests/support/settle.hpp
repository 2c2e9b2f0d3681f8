#pragma once

namespace support {

// Returns once every other thread has gone as far as it can: it has ended, or it is waiting.
void settle();
// Whether they were all asleep at one moment.
bool all_others_wait();

}  // namespace support
