import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from joodi import Match
from joodi.bots import effort, jobs
from joodi.bots.plugin import GameBot
from joodi.coach import Reason, Verdict, luck, review
from joodi.coach.puzzle import Puzzle
from joodi.match import Player
from joodi.playback.analysis import Analysis, ask_coach, ask_judge
from joodi.playback.drill import ASKING, CHECKING, RIGHT, SHOWN, WRONG, DrillMatch
from joodi.playback.review import ReviewedMatch
from support.workers import LocalWorker
from tests.playouts import played, short_match

BACK_RANK = "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1"


def run(work):
    """In a thread, since the browser tests leave an event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


def analysis_of(match, under_way=False):
    return Analysis(match, ReviewedMatch(match, under_way).may_see)


def analysed(match, ask=ask_coach):
    analysis, worker = analysis_of(match), LocalWorker()
    run(analysis.run(ask, worker, lambda: None))
    return analysis, worker


@pytest.fixture(scope="module")
def tawli():
    return analysed(played(short_match("tawli"), 3))


def test_batches_give_what_the_library_gives_in_fewer_round_trips(tawli):
    analysis, worker = tawli
    marks = [(each.step, each.best, each.mark, each.reason) for each in review(analysis.match)]
    assert [(at, it.best, it.mark, it.reason) for at, it in analysis.verdicts.items()] == marks
    assert list(analysis.luck) == [each.step for each in luck(analysis.match)] != []
    assert len(worker.jobs[0].requests) == 1 < len(worker.jobs[1].requests)


def test_a_stored_review_lasts_while_the_match_goes_on_but_not_past_an_undo_or_a_new_coach(tawli):
    def restored(match, version="a", **changed):
        again = analysis_of(match)
        again.restore(analysis.stored("a")._replace(**changed), version)
        return again

    analysis, _ = tawli
    same = restored(Match(analysis.match.record))
    assert (same.verdicts, same.luck, same.finished) == (analysis.verdicts, analysis.luck, True)
    longer = restored(played(Match(analysis.match.record), 1))
    assert (longer.verdicts, longer.finished) == (analysis.verdicts, False)

    undone = Match(replace(analysis.match.record, log=analysis.match.record.log[:-1]))
    assert not restored(undone).asked
    last = analysis.match.record.log[-1].action
    undone.play(next(each for each in undone.view(undone.turn).moves if each != last))
    assert not restored(undone).asked
    assert not restored(analysis.match, version="b").asked
    assert not restored(analysis.match, packed="damaged").asked


def test_a_stopped_analysis_goes_on_where_it_stopped():
    async def ask(_match, steps, _worker):
        asked.extend(steps)
        return [None] * len(steps)

    def stop():
        raise InterruptedError

    analysis, asked = analysis_of(played(short_match("chess"), 9)), []
    with pytest.raises(InterruptedError):
        run(analysis.run(ask, None, stop))
    assert not analysis.finished
    run(analysis.run(ask, None, lambda: None))
    assert (asked, analysis.finished) == (list(range(1, 10)), True)


def test_a_bots_judge_serves_a_game_with_no_coach(monkeypatch):
    def judge(view, played, _effort):
        return effort.Verdict(max(view.moves, key=len), len(played) / 10, -0.5, "mistake")

    monkeypatch.setattr(jobs, "bot_for", lambda _: GameBot(None, judge=lambda: judge))
    match = played(Match.new("chess"), 2)
    analysis, worker = analysed(match, ask_judge)
    assert [type(job).__name__ for job in worker.jobs] == ["JudgeJob"] * 2
    assert (analysis.advantages(0), analysis.turning_points([0])) == ({1: -0.5, 2: -0.5}, [1, 2])


def test_a_weak_bots_blunders_do_not_crowd_out_the_players():
    analysis = analysis_of(Match.new("chess"))
    for at in range(1, 41):
        loss = 1 if at % 2 else at
        analysis.verdicts[at] = Verdict(
            1 - at % 2, at, "", "", loss, "blunder", Reason("", {}), 0, 0
        )
    assert [at for at in analysis.turning_points([0]) if at % 2 == 0] == [36, 38, 40]
    assert set(analysis.mistakes([0])) == {*range(1, 41, 2), 36, 38, 40}


@pytest.mark.parametrize("game", ["dominoes", "fifty_one"])
@pytest.mark.parametrize(("other", "own"), [(Player(bot=1), {0}), (Player("Sara"), set())])
def test_a_round_under_way_shows_and_judges_only_a_lone_players_hand(game, other, own):
    match = played(short_match(game, players=[Player("Ali"), other]), 6)
    source = ReviewedMatch(match, under_way=True)
    source.decider = lambda _: 1
    source.watch(1)
    assert {source.watching, *(source.view(1, at).seat for at in range(1, source.end))} == (
        own or {None}
    )
    judged = {match.steps[at].seat for at in analysis_of(match, under_way=True).steps}
    assert judged & {0, 1} == own
    assert ReviewedMatch(match).view(1, 3).seat == 1


def test_a_line_is_stepped_through_and_leaves_the_match_as_it_was():
    match = Match.new("chess")
    for action in ("e2e4", "e7e5"):
        match.play(action)
    source, before = ReviewedMatch(match), match.dumps()
    source.go(1)
    source.show_line(["c7c5", "g1f3", "a1a8"])
    for _ in range(3):
        source.step(1)
    assert (source.view(0, source.last).table["san"], source.place) == (["e4", "c5", "Nf3"], 1)
    source.step(-1)
    source.step(-1)
    source.step(1)
    assert (source.view(0, source.last).table["san"], match.dumps()) == (["e4", "e5"], before)


def answered(action, answers=("a1a8",), position=BACK_RANK, lenient=False):
    async def play():
        consulting = asyncio.ensure_future(drill.consult(LocalWorker()))
        drill.play(action, 0)
        await asyncio.sleep(0)
        consulting.cancel()

    match = Puzzle("chess", "a", 600, list(answers), position).match()
    drill = DrillMatch(match, answers, match.players, lambda _: False, lenient)
    run(play())
    return drill


def test_a_drill_says_why_an_answer_is_right_or_wrong_and_can_be_tried_again():
    right, wrong = answered("a1a8"), answered("h2h3")
    assert (right.state, wrong.state, wrong.here) == (RIGHT, WRONG, [])
    assert "mate" in right.reason.code and "mate" in wrong.reason.code
    wrong.show_answer()
    assert (wrong.state, wrong.last, wrong.reason) == (SHOWN, 0, None)
    wrong.retry()
    assert (wrong.state, wrong.here) == (ASKING, [0])
    wrong.play("g2g3", 0)
    assert (wrong.state, wrong.busy) == (CHECKING, True)


@pytest.mark.slow
def test_an_own_mistake_takes_any_sound_answer_and_a_puzzle_only_its_own():
    assert answered("d2d4", ["e2e4"], None, lenient=True).state == RIGHT
    assert answered("d2d4", ["e2e4"], None).state == WRONG
    assert answered("h2h3", lenient=True).state == WRONG


def test_a_tap_beside_a_turning_point_goes_to_it_but_a_drag_can_leave_it():
    source, places = ReviewedMatch(played(short_match("chess"), 64)), []
    for at in (22, 21, 22, 40, 17):
        source.go_near(at, [20, 50])
        places.append(source.place)
    assert places == [20, 21, 22, 40, 17]
