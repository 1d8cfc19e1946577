#include "sim/image.h"

#include <link.h>
#include <unwind.h>

#include <span>

namespace course::sim {
namespace {

int add_object(dl_phdr_info* object, size_t, void* data) {
  Image& image = *static_cast<Image*>(data);
  const bool executable = image.code.end == 0;  // It is listed first.
  for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    const Address begin = object->dlpi_addr + segment.p_vaddr;
    const Extent extent{begin, begin + segment.p_memsz};
    const bool loaded = segment.p_type == PT_LOAD;
    const bool writable = (segment.p_flags & PF_W) != 0;
    if ((loaded && !writable) || segment.p_type == PT_GNU_RELRO) image.constants.push_back(extent);
    if (!executable) continue;
    if (loaded && (segment.p_flags & PF_X) != 0) image.code = extent;
    if (loaded && writable) image.variables = extent;
    if (segment.p_type == PT_TLS) {
      const Address block = address_of(object->dlpi_tls_data);
      image.thread_locals = {block, block + segment.p_memsz};
    }
  }
  return 0;
}

_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* data) {
  constexpr size_t most_frames = 32;
  auto& frames = *static_cast<Frames*>(data);
  int interrupted = 0;
  const Address address = _Unwind_GetIPInfo(context, &interrupted);
  // A return address belongs to whatever follows the call.
  if (image().code.contains(address)) frames.push_back(interrupted != 0 ? address : address - 1);
  return frames.size() < most_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

}  // namespace

const Image& image() {
  // Never freed, because CUDA calls come from destructors too.
  thread_local const Image* const found = [] {
    auto* fresh = new Image;
    dl_iterate_phdr(add_object, fresh);
    return fresh;
  }();
  return *found;
}

Frames user_frames() {
  Frames frames;
  _Unwind_Backtrace(add_frame, &frames);
  return frames;
}

}  // namespace course::sim
