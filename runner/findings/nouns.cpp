#include "findings/nouns.h"

#include "support/text.h"

namespace course {

Text count_of(std::uint64_t count, const Countable& noun) {
  return {count == 1 ? noun.one : noun.many, {{"count", with_commas(count)}}};
}

}  // namespace course
