input()
prefix, lowest, best = 0, 0, -(10**9)
for a in map(int, input().split()):
    prefix += a
    best = max(best, prefix - lowest)
    lowest = min(lowest, prefix)
print(best)
