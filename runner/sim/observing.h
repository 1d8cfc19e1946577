#pragma once

#include "observers/observers.h"

namespace course::sim {

/// They watch the running launch. The runtime's lock lets only one run at a time.
[[gnu::visibility("hidden")]] extern Observers observers;

/// Tells every observer an event, as in COURSE_TELL(fence(Scope::block)).
#define COURSE_TELL(event) \
  observers.tell([&](auto& observer) __attribute__((always_inline)) { observer.event; })

}  // namespace course::sim
