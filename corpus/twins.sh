#!/bin/sh
# Prints the grids of twins.txt. `find_hard_grids` is the example of that name.
find_hard_grids twins 1 80 3000 | LC_ALL=C sort -k 2,2nr | cut -c 1-81 | ninefold canon |
    awk '!seen[$0]++' | head -n 600
