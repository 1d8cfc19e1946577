// The blocks of the heap that the user's code has asked for, so that a copy can be held to its
// size.
#pragma once

#include <optional>

#include "observers/addresses.h"

namespace course::sim {

/// Returns `block`, which may be null.
void* note_heap_block(void* block, std::size_t bytes);

/// How many bytes follow the address in its block, if it is in a known block or just past one.
std::optional<std::size_t> room_on_heap(Address address);

}  // namespace course::sim
