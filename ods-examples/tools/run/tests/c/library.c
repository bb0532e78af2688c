#include <stdbool.h>

struct numbers { int values[5]; };

long c_counter = 1000;

long c_narrow(signed char small, bool flag, __int128 big) { return small + 10 * flag + 100 * (long)(big >> 64); }

long c_by_value(struct numbers numbers) { return 10000 * numbers.values[4]; }
