// Prints "mean: X": the mean of the numbers in a file, times the factor on stdin.
int main(int, char** arguments) {}
