#pragma once

namespace plain {

// From now on, another thread calls `give_up` with the reason if the process passes a limit.
void keep_limits(void (*give_up)(const char* reason));

}  // namespace plain
