"""Runs in GNU Backgammon's own Python, and answers `oracle.py` over two pipes."""

import os
import pickle

import gnubg

for line in ("set player 0 human", "set jacoby off", "set beavers 0", "new session"):
    gnubg.command(line)
if hasattr(os, "sched_setaffinity"):
    # On one core the thread that waits gives way to the one that works, and does not spin.
    core = {max(os.sched_getaffinity(0))}
    for thread in os.listdir("/proc/self/task"):
        os.sched_setaffinity(int(thread), core)
        # A thread that is woken then waits its turn, which saves two switches in three.
        os.sched_setscheduler(int(thread), os.SCHED_BATCH, os.sched_param(0))
reading, writing = map(int, os.environ["JOODI_PIPES"].split())
with os.fdopen(reading, "rb") as questions, os.fdopen(writing, "wb") as answers:
    while questions.peek(1):
        boards, plies, cubeful, needs = pickle.load(questions)
        context = {"cubeful": cubeful, "plies": plies, "deterministic": 1, "prune": 1, "noise": 0.0}
        ask, cube = gnubg.cfevaluate if cubeful else gnubg.evaluate, gnubg.cubeinfo()
        if needs:
            length, crawford = max(needs), needs.count(1) == 1
            cube = gnubg.cubeinfo(1, -1, 0, length, tuple(length - n for n in needs), crawford)
        pickle.dump([ask(board, cube, context) for board in boards], answers, 4)
        answers.flush()
