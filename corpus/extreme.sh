#!/bin/sh
# Prints the puzzles of extreme.txt. `find_hard_grids` is the example of that name.
set -eu
cd "$(mktemp -d)"
trap 'rm -r "$PWD"' EXIT

# Reads lines of a grid and a score, and prints so many of the best, no two of them isomorphic.
best() {
    LC_ALL=C sort -k 2,2nr | cut -c 1-81 | ninefold canon | awk '!seen[$0]++' | head -n "$1"
}
rated() {
    cut -c 1-81 | ninefold analyze --json |
        sed -n 's/^{"grid":"\([^"]*\)","class":"unique","text":"[^"]*","rating":\([0-9.]*\).*/\1 \2/p'
}
# Goes on from the puzzles with the highest ratings.
climb() {
    # shellcheck disable=SC2046
    find_hard_grids logic "$1" "$2" "$3" $(best "$2" < ratings) | rated > new
    cat new >> ratings
}

find_hard_grids search 1 70 15000 > costs
find_hard_grids search 2 6 100000 >> costs
rated < costs > ratings
for seed in 1 2 3 4 5 6; do
    climb "$seed" 12 1500
done
best 200 < costs > costliest
best 200 < ratings | paste -d '\n' - costliest | awk 'NF && !seen[$0]++' | head -n 300
