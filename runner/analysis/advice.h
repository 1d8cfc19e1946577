#pragma once

namespace course {

/// The methods that advice may use. A lesson rules out those that it has not taught, or forbids.
struct AllowedAdvice {
  bool stream_events = true;  ///< cudaStreamWaitEvent.
  bool device_wait = true;    ///< cudaDeviceSynchronize.
  bool moving_work = true;    ///< Putting operations or buffers in other streams.
};

}  // namespace course
