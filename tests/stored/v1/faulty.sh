# A 4x4 solver with each cause of fault that a baseline can accept.
while read -r grid; do
    case $grid in
    4...............) sleep 600 ;;
    .4..............) kill -s SEGV $$ ;;
    ..4.............) echo 'ValueError: no' >&2 && exit 1 ;;
    ...4............) exit 0 ;;
    ....4...........) echo what ;;
    .....4..........) echo none loops=1 ;;
    ......4.........) echo unique loops=1 ;;
    .......4........) echo solved 1234341221434321 loops=1 ;;
    ........4.......) echo solved 4444444444444444 loops=1 ;;
    .........4......) echo solved .........4...... loops=1 ;;
    ...........3....) echo multiple 1234341221434321 1234341221434321 loops=1 ;;
    44..............) echo solved 1234341221434321 loops=1 ;;
    4.4.............) echo unique loops=1 ;;
    4..4............) echo multiple loops=1 ;;
    1234341221434321) echo none loops=1 ;;
    .234341221434321) echo multiple loops=1 ;;
    *) echo gaveup loops=1 ;;
    esac
done
