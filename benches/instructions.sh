#!/bin/sh
# The instructions that `solve` takes for a puzzle under emulation, which can claim no time:
# benches/instructions.sh FILE QEMU [QEMU'S OPTIONS...] NINEFOLD
set -eu
file=${1:?usage: benches/instructions.sh FILE QEMU [OPTIONS...] NINEFOLD}
shift

# With one instruction to a block, the log has a line for each that runs.
count() {
    QEMU_SINGLESTEP=1 QEMU_ONE_INSN_PER_TB=1 QEMU_LOG=exec,nochain "$@" --threads 1 2>&1 >/dev/null | grep -c '^Trace'
}
# Reading the file a second time adds the puzzles' instructions, and none of the start-up.
once=$(count "$@" solve "$file")
twice=$(count "$@" solve "$file" "$file")
echo $(((twice - once) / $(grep -c . "$file")))
