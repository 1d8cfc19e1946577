// Counts each value of `data` in the 256 bins. Both arrays are on the device.
void histogram(const unsigned char* data, int n, int* bins) {}
