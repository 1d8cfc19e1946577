#include "observers/region.h"

#include <fmt/format.h>

#include "findings/kernel_kinds.h"

namespace course::sim {

Text element_name(const Region& region, std::size_t offset, std::size_t access_bytes) {
  const SharedVariable* shared = region.shared;
  if (shared != nullptr && shared->element_bytes > 0) {
    std::string indices;
    std::size_t rest = offset / shared->element_bytes;
    for (std::size_t i = shared->dimensions.size(); i-- > 0; rest /= shared->dimensions[i])
      indices.insert(0, fmt::format("[{}]", rest % shared->dimensions[i]));
    return {kinds::shared_element, {{"name", shared->name + indices}}};
  }
  const Text whole = shared == nullptr ? Text(kinds::the_buffer)
                                       : Text(kinds::dynamic_shared, {{"name", shared->name}});
  // A larger access is a copy of a struct or of many elements.
  constexpr std::size_t widest_element = 16;
  if (access_bytes == 1 || access_bytes > widest_element)
    return {kinds::byte_of, {{"index", offset}, {"whole", whole}}};
  return {kinds::element_of,
          {{"index", offset / access_bytes}, {"bytes", access_bytes}, {"whole", whole}}};
}

Text thread_name(const LaunchShape& shape, std::uint64_t block, int thread) {
  return {
      kinds::thread_of_block,
      {{"thread", coordinates(thread, shape.block)}, {"block", coordinates(block, shape.grid)}}};
}

}  // namespace course::sim
