// As many operations as the argument says, in four streams on slices of one array, with a wait that
// the analysis has to find and replay.
#include <cstdlib>

__global__ void touch(int* slice) { slice[threadIdx.x] += 1; }

int main(int, char** argv) {
  constexpr int slice = 8;
  const int pieces = std::atoi(argv[1]) / 3;
  int *host, *device;
  cudaMallocHost(&host, pieces * slice * sizeof(int));
  cudaMalloc(&device, pieces * slice * sizeof(int));
  cudaStream_t streams[4];
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
  for (int i = 0; i < pieces; ++i) {
    cudaStream_t stream = streams[i % 4];
    const int at = i * slice;
    cudaMemcpyAsync(device + at, host + at, slice * sizeof(int), cudaMemcpyDefault, stream);
    touch<<<1, slice, 0, stream>>>(device + at);
    cudaMemcpyAsync(host + at, device + at, slice * sizeof(int), cudaMemcpyDefault, stream);
    if (i < pieces / 2) cudaStreamSynchronize(stream);
  }
  cudaDeviceSynchronize();
  cudaFree(device);
  cudaFreeHost(host);
}
