// The experiments of `runner lab`. Each point of a plot is a run, named after its series.
#include <string>

#include "stopwatch.cuh"

namespace {

using namespace course::driver;

constexpr size_t total = 1 << 25;
constexpr int usual_chunks = 16;

/// Runs `measure`, whose result is the point's y.
template <class Measure>
void point(const char* series, double x, const Measure& measure) {
  begin_run(series, hollow);
  note("y", measure());
  note("x", x);
  end_run();
}

/// Chunks go round `lanes` streams, each with its own buffer.
double pipeline_us(const Bench& bench, int chunks, int lanes, int rounds) {
  const size_t count = total / chunks;
  return done_us([&] {
    for (int i = 0; i < chunks; ++i) {
      cudaStream_t stream = bench.streams[i % lanes];
      float* buffer = bench.device + i % lanes * count;
      copy(buffer, bench.in + i * count, count * sizeof(float), stream);
      launch_transform(buffer, buffer, count, rounds, stream);
      copy(bench.out + i * count, buffer, count * sizeof(float), stream);
    }
  });
}

double gain(const Bench& bench, int lanes, double rounds) {
  return pipeline_us(bench, usual_chunks, 1, static_cast<int>(rounds)) /
         pipeline_us(bench, usual_chunks, lanes, static_cast<int>(rounds));
}

void bandwidth(const Bench& bench) {
  for (size_t bytes = 4096; bytes <= Bench::bytes; bytes *= 4) {
    const auto speed = [&](const char* series, void* to, const void* from) {
      point(series, bytes, [&] { return bytes / bench.copy_us(to, from, bytes) / 1e3; });
    };
    speed("pinned upload", bench.device, bench.in);
    speed("pinned download", bench.out, bench.device);
    speed("pageable upload", bench.device, bench.pageable);
    speed("pageable download", bench.pageable, bench.device);
  }
}

void chunks(const Bench& bench, int rounds) {
  begin_run("stages", hollow);
  const double upload = bench.copy_us(bench.device, bench.in, total * sizeof(float));
  const double download = bench.copy_us(bench.out, bench.device, total * sizeof(float));
  const double kernel =
      done_us([&] { launch_transform(bench.device, bench.device, total, rounds); });
  end_run();
  const double longest = std::max({upload, kernel, download});
  for (int chunks = 1; chunks <= 1024; chunks *= 2) {
    point("pipeline", chunks,
          [&] { return pipeline_us(bench, chunks, std::min(chunks, 4), rounds) / 1e3; });
    point("formula", chunks,
          [&] { return (longest + (upload + kernel + download - longest) / chunks) / 1e3; });
  }
}

void buffers(const Bench& bench, int rounds) {
  for (int lanes = 1; lanes <= 6; ++lanes) {
    point("kernel = both copies", lanes, [&] { return gain(bench, lanes, rounds); });
    point("kernel = one copy", lanes, [&] { return gain(bench, lanes, rounds / 2.0); });
  }
}

void ratio(const Bench& bench, int rounds) {
  for (double ratio = 1.0 / 16; ratio <= 16; ratio *= 2) {
    point("2 buffers", ratio, [&] { return gain(bench, 2, rounds * ratio); });
    point("3 buffers", ratio, [&] { return gain(bench, 3, rounds * ratio); });
  }
}

void drive(const std::string& experiment) {
  const Bench bench;
  const int rounds = balance(bench.in, bench.out, total / usual_chunks).rounds;
  if (experiment == "bandwidth") bandwidth(bench);
  if (experiment == "chunks") chunks(bench, rounds);
  if (experiment == "buffers") buffers(bench, rounds);
  if (experiment == "ratio") ratio(bench, rounds);
}

}  // namespace

int main(int, char** argv) {
  drive(argv[1]);
  finish();
}
