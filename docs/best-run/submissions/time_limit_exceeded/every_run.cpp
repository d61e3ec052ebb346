// Tries every run.
#include <algorithm>
#include <cstdio>

long long a[200000];

int main() {
  int n;
  long long best = -1000000000;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%lld", &a[i]);
  for (int from = 0; from < n; from++) {
    long long run = 0;
    for (int to = from; to < n; to++) best = std::max(best, run += a[to]);
  }
  printf("%lld\n", best);
}
