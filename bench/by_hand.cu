// The least that a student would add to pipeline.cu to run it once on the checker's workload.
__global__ void transform(const float* in, float* out, size_t n, int rounds) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float x = in[i];
  for (int round = 0; round < rounds; ++round) x = x * 0.999F + 1;
  out[i] = x;
}

int main() {
  const size_t chunk = 1 << 21;
  const size_t n = 16 * chunk + 12'345;
  float *in, *out;
  CUDA_CHECK(cudaMallocHost(&in, n * sizeof(float)));
  CUDA_CHECK(cudaMallocHost(&out, n * sizeof(float)));
  for (size_t i = 0; i < n; ++i) in[i] = i % 1000;
  pipeline(in, out, n, chunk, 1300);
}
