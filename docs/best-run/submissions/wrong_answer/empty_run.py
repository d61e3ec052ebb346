# Takes a run of no numbers when all are negative.
input()
run, best = 0, 0
for a in map(int, input().split()):
    run = max(run + a, 0)
    best = max(best, run)
print(best)
