// Overwrites numbers[0].
float sum_on_gpu(float* numbers, int n);
