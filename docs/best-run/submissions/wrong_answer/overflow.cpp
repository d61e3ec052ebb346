// Its sums have 32 bits.
#include <algorithm>
#include <cstdio>

int main() {
  int n, a, run = 0, best = -1000000000;
  scanf("%d", &n);
  while (n-- && scanf("%d", &a)) {
    run = std::max(run + a, a);
    best = std::max(best, run);
  }
  printf("%d\n", best);
}
