// The kernel of tree_sum.cu, in OpenCL.
kernel void sum(global const int* in, global int* total) {
  local int part[256];
  const int t = get_local_id(0);
  part[t] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 128; step > 0; step /= 2) {
    if (t < step) part[t] += part[t + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0) atomic_add(total, part[0]);
}
