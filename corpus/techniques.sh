#!/bin/sh
# Prints the puzzles of techniques.txt: for each rare technique, the first that need it.
ninefold generate --family minimal --seed 1 --cases 400k | ninefold analyze --json | awk '
BEGIN { count = split("x-wing swordfish jellyfish naked-triple hidden-triple naked-quad hidden-quad xyz-wing bug", names) }
{
    for (i = 1; i <= count; i++) {
        if (kept[i] < 60 && index($0, "\"technique\":\"" names[i] "\"")) {
            kept[i]++
            print substr($0, 10, 81)
            next
        }
    }
}'
