// The noun phrases that the sentences of kinds.h take as arguments.
#pragma once

#include <array>
#include <cstdint>

#include "findings/text.h"

namespace course {

/// A noun that is counted.
struct Countable {
  Template one;
  Template many;
};

/// "1 element", "12,345 elements".
Text count_of(std::uint64_t count, const Countable& noun);

namespace nouns {

inline constexpr Countable byte{{"{count} byte"}, {"{count} bytes"}};
inline constexpr Countable element{{"{count} element"}, {"{count} elements"}};
inline constexpr Countable time{{"{count} time"}, {"{count} times"}};

inline constexpr Template upload{"upload"};
inline constexpr Template download{"download"};
inline constexpr Template copy{"copy"};
inline constexpr Template memset{"memset"};
inline constexpr Template kernel{"kernel"};
inline constexpr Template host_function{"host function"};
inline constexpr Template event_record{"event record"};
inline constexpr Template host_code{"host code"};
inline constexpr Template cpu_work{"CPU work"};

inline constexpr Template the{"the {noun}"};
inline constexpr Template at_line{"{noun} at line {line}"};

/// In the order of the values of Memory.
inline constexpr std::array memories{Template{"pageable memory"}, Template{"device memory"},
                                     Template{"pinned memory"}, Template{"registered memory"},
                                     Template{"managed memory"}};
inline constexpr Template allocated_memory{"the {memory} allocated at line {line}"};
inline constexpr Template registered_memory{"the {memory} pinned at line {line}"};
inline constexpr Template named_memory{"`{name}` ({memory})"};
inline constexpr Template named_allocated_memory{"`{name}` ({memory}, allocated at line {line})"};
inline constexpr Template named_registered_memory{"`{name}` ({memory}, pinned at line {line})"};

}  // namespace nouns
}  // namespace course
