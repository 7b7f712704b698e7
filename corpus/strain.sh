#!/bin/sh
# Prints the grids of strain.txt. `mutants` is the program in benches/mutants.
climb() {
    mutants strain "$1" --cases "$2" "--family $3" | cut -c 1-81
}
{
    climb logic/Rounds 6000 seventeen
    climb logic/Rounds 6000 minimal
    climb bitboard/Singles 7500 clues
    climb backtrack/LevelsBack 3000 seventeen
    climb backtrack/LevelsBack 3000 twin
    climb backtrack/Trail 1500 sparse
    climb bitboard/Stack 3000 few-clues
} | awk '!seen[$0]++'
