# Gives up on a run after two negative numbers in a row.
input()
run, last, best = 0, 0, -(10**9)
for a in map(int, input().split()):
    run = a if a < 0 and last < 0 else max(run + a, a)
    best = max(best, run)
    last = a
print(best)
