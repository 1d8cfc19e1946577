// The kernels of a frame. Has the student play a few songs, then times that beside the course's own
// versions.
// It gives away an answer, so finish the exercise before you read on.
#include <string>

#include "driver_kit.cuh"
#include "given_kernel.cuh"

void play(const int* settings, int songs, int frames);
void queue_decode(int setting, cudaStream_t stream);
void queue_left(int setting, cudaStream_t stream);
void queue_right(int setting, cudaStream_t stream);
void queue_mix(int setting, cudaStream_t stream);

namespace {

using namespace course;
using namespace course::driver;

constexpr size_t channel = 256;  // One block.
constexpr size_t n = 2 * channel;
constexpr int filters = 16;  // For each channel.
constexpr int timed_songs = 3;
constexpr int timed_frames = 40;

GIVEN_KERNEL void decode(const float* in, float* out, int rounds) {
  transform_as("decode", in, out, n, rounds);
}
GIVEN_KERNEL void left(float* data, int rounds) {
  transform_as("left", data, data, channel, rounds);
}
GIVEN_KERNEL void right(float* data, int rounds) {
  transform_as("right", data, data, channel, rounds);
}
GIVEN_KERNEL void mix(const float* in, float* out, int rounds) {
  transform_as("mix", in, out, n, rounds);
}

/// Each frame goes from `sound` to `channels` and back, so a wrong order gives a wrong result.
float* sound = nullptr;
float* channels = nullptr;
int queued_frames = 0;

/// They rise, so a setting that is kept for too long changes the sum of the rounds. The fourth song
/// returns to the first setting.
std::vector<int> settings_for(int songs) {
  std::vector<int> settings(songs);
  for (int song = 0; song < songs; ++song) settings[song] = some_rounds() + song % 3;
  return settings;
}

void run_student(int songs, int frames) {
  queued_frames = 0;
  note("songs", songs);
  note("frames", songs * frames);
  note("filters", filters);
  const std::vector<int> settings = settings_for(songs);
  for (int song = 0; song < songs; ++song)
    note(("setting " + std::to_string(song)).c_str(), settings[song]);
  play(settings.data(), songs, frames);
  note("queued frames", queued_frames);
}

void check_output(int songs, int frames) {
  const PinnedArray host(n, "host");
  fill_inputs(host, n, seed());
  CUDA_CHECK(cudaMemcpy(sound, host, n * sizeof(float), cudaMemcpyDefault));
  CUDA_CHECK(cudaMemset(channels, 0, n * sizeof(float)));
  begin_run("output");
  run_student(songs, frames);
  fetch_result(host, sound, n);
  end_run();
  int rounds = 0;
  for (const int setting : settings_for(songs)) rounds += setting * frames * (filters + 2);
  save_output(host, n, rounds);
}

struct Player {
  Player() {
    for (cudaStream_t* stream : {&main, &side}) CUDA_CHECK(cudaStreamCreate(stream));
    CUDA_CHECK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
  }
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player() {
    for (cudaStream_t stream : {main, side}) cudaStreamDestroy(stream);
    cudaEventDestroy(event);
  }

  cudaStream_t main = nullptr;
  cudaStream_t side = nullptr;
  cudaEvent_t event = nullptr;

  void order(cudaStream_t first, cudaStream_t second) const {
    if (first == second) return;
    CUDA_CHECK(cudaEventRecord(event, first));
    CUDA_CHECK(cudaStreamWaitEvent(second, event));
  }

  void queue_frame(int setting, cudaStream_t for_right) const {
    queue_decode(setting, main);
    order(main, for_right);
    queue_left(setting, main);
    queue_right(setting, for_right);
    order(for_right, main);
    queue_mix(setting, main);
  }

  void run_serial() const {
    for (const int setting : settings_for(timed_songs)) {
      for (int frame = 0; frame < timed_frames; ++frame) queue_frame(setting, main);
    }
    CUDA_CHECK(cudaStreamSynchronize(main));
  }

  void run_reference() const {
    cudaGraphExec_t executable = nullptr;
    for (const int setting : settings_for(timed_songs)) {
      cudaGraph_t graph;
      cudaGraphExecUpdateResultInfo info;
      CUDA_CHECK(cudaStreamBeginCapture(main, cudaStreamCaptureModeGlobal));
      queue_frame(setting, side);
      CUDA_CHECK(cudaStreamEndCapture(main, &graph));
      CUDA_CHECK(executable == nullptr ? cudaGraphInstantiate(&executable, graph, 0)
                                       : cudaGraphExecUpdate(executable, graph, &info));
      CUDA_CHECK(cudaGraphDestroy(graph));
      for (int frame = 0; frame < timed_frames; ++frame)
        CUDA_CHECK(cudaGraphLaunch(executable, main));
    }
    CUDA_CHECK(cudaStreamSynchronize(main));
    CUDA_CHECK(cudaGraphExecDestroy(executable));
  }
};

void drive() {
  const DeviceArray sound_array(n, "the sound");
  const DeviceArray channels_array(n, "the two channels");
  sound = sound_array;
  channels = channels_array;
  const std::pair<int, int> albums[]{{4, 3}, {2, 1}, {1, 5}};
  for (const auto& [songs, frames] : albums) check_output(songs, frames);

  const Player player;
  time_in_turn([&] { player.run_serial(); }, [&] { player.run_reference(); },
               [&] { run_student(timed_songs, timed_frames); });
}

}  // namespace

void queue_decode(int setting, cudaStream_t stream) {
  // A capture that fails leaves nothing in the trace, so this shows that there was one.
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  if (++queued_frames == 1 && stream != nullptr) CUDA_CHECK(cudaStreamIsCapturing(stream, &status));
  if (status != cudaStreamCaptureStatusNone) note("captures", 1);
  decode<<<2, channel, 0, stream>>>(sound, channels, setting);
  CUDA_CHECK(cudaGetLastError());
}

void queue_left(int setting, cudaStream_t stream) {
  for (int i = 0; i < filters; ++i) left<<<1, channel, 0, stream>>>(channels, setting);
  CUDA_CHECK(cudaGetLastError());
}

void queue_right(int setting, cudaStream_t stream) {
  for (int i = 0; i < filters; ++i) right<<<1, channel, 0, stream>>>(channels + channel, setting);
  CUDA_CHECK(cudaGetLastError());
}

void queue_mix(int setting, cudaStream_t stream) {
  mix<<<2, channel, 0, stream>>>(channels, sound, setting);
  CUDA_CHECK(cudaGetLastError());
}

int main() {
  drive();
  finish();
}
