#include <algorithm>
#include <cstdio>

int main() {
  int n;
  long long a, run = 0, best = -1000000000;
  scanf("%d", &n);
  while (n-- && scanf("%lld", &a)) {
    run = std::max(run + a, a);
    best = std::max(best, run);
  }
  printf("%lld\n", best);
}
