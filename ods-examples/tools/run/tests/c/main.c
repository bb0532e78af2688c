#include <stdio.h>

struct numbers { int values[5]; };
struct wide { long a; double b; long c; int d, e; };
struct memref { float *allocated, *aligned; long offset, size, stride; };

extern int started;
struct wide wide(double, long);
long call_c(struct numbers, __int128);
float _mlir_ciface_second(struct memref *);

int main(void) {
  float values[] = {0, 1};
  struct memref memref = {values, values, 0, 2, 1};
  struct wide result = wide(2.5, 7);
  long sum = call_c((struct numbers){{1, 2, 3, 4, 5}}, (__int128)6 << 64);
  printf("%d %g %ld %ld %.3f\n", started, result.b, result.c, sum, _mlir_ciface_second(&memref));
}
