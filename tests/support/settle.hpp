#pragma once

namespace support {

// Returns once every other thread has gone as far as it can: it has ended, or it is waiting.
void settle();
// Whether they were all asleep at one moment.
bool all_others_wait();
// Whether each waits for another thread with no time limit. False where that cannot be told.
bool all_others_wait_for_ever();

}  // namespace support
