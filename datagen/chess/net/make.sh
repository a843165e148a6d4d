#!/bin/sh
# Makes level 6's net again. Run it from the checkout's root; it needs gcc and Stockfish 15.1.
set -eu
source=datagen/chess/net work=bench/runs/chess-net
mkdir -p $work
gcc -O3 -march=native $source/label.c -o $work/label
# Left to jam its loops together, gcc 12 makes the fit five times slower.
gcc -O3 -march=native -ffast-math -fno-loop-unroll-and-jam $source/fit.c -o $work/fit -lm
echo "export_net $work/teacher.nnue" | PATH=$PATH:/usr/games stockfish
$work/label $work/teacher.nnue 9920000 2 >$work/samples.bin
$work/label $work/teacher.nnue 9000000 1 >>$work/samples.bin
$work/fit $work/samples.bin 13 >$work/net.bin
mv $work/net.bin web/py/bots/chess/deep/net.bin
