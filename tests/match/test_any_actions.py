"""Whatever anyone does, whenever, a match stays sound and can be saved."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.support.positions import match_after
from tictactoe_tui.games import Player
from tictactoe_tui.games.variants import VARIANTS
from tictactoe_tui.levels import Level
from tictactoe_tui.match import OfferKind, Refused, Termination, TimeControl
from tictactoe_tui.match.actions import Accept, Action, NextGame, OfferRematch, Play
from tictactoe_tui.records.reader import parse_record
from tictactoe_tui.records.record import Record

ACTIONS = [kind() for kind in Action.__subclasses__() if kind is not Play]


class AnyActions(RuleBasedStateMachine):
    @initialize(
        variant=st.sampled_from([*VARIANTS]),
        o=st.sampled_from(["Grace", Level.CLUB]),
        control=st.sampled_from([TimeControl(0.5, 2), None]),
        best_of=st.sampled_from([None, 1, 3]),
    )
    def start(self, variant, o, control, best_of):
        self.match, self.now = match_after(variant, "", "Ada", o, control, best_of), 0

    @rule(seconds=st.sampled_from([0.25, 5, 30]))
    def wait(self, seconds):
        self.now += seconds

    @precondition(lambda self: self.match.mover)
    @rule(picks=st.lists(st.integers(0, 80), min_size=1, max_size=6))
    def play(self, picks):
        for pick in picks:
            if self.match.mover:
                moves = self.match.game.state.legal_moves()
                move = Play(moves[pick % len(moves)])
                self.match = self.match.apply(self.match.mover, move, self.now)

    @rule(player=st.sampled_from(Player), action=st.sampled_from(ACTIONS))
    def act(self, player, action):
        before = self.match
        try:
            self.match = before.apply(player, action, self.now)
        except Refused:
            return
        agreed = before.offer.kind if before.offer and not self.match.offer else None
        agreed = agreed if isinstance(action, (Accept, OfferRematch)) else None
        if not (isinstance(action, NextGame) or agreed is OfferKind.REMATCH):
            assert (self.match.x, self.match.series) == (before.x, before.series)
            kept = self.match.game.ply if agreed is OfferKind.TAKEBACK else None
            assert self.match.game.line == before.game.line[:kept]
            if before.result and before.result.termination is Termination.TIME:
                assert self.match.result == before.result

    @invariant()
    def an_offer_or_a_running_clock_fits_the_state_of_the_game(self):
        match = self.match
        if match.offer:
            is_a_rematch = match.offer.kind in (OfferKind.REMATCH, OfferKind.SAME_SIDES)
            assert match.result if is_a_rematch else match.mover
        assert not (match.stopped and match.result)
        assert not (match.decided and match.game.state.outcome)
        if clock := match.clock:
            assert clock.running is None or (clock.running is match.mover and match.game.ply)
            assert min(clock.read(self.now)) >= 0
            assert len(clock.history) == len(match.game.nodes)

    @invariant()
    def it_survives_writing_and_reading(self):
        def lasting(match):
            clock = match.clock and (match.clock.controls, match.clock.left, match.clock.history)
            return match.game, match.x, match.o, match.series, match.result, match.stopped, clock

        assert lasting(parse_record(str(Record(self.match))).match) == lasting(self.match)


TestAnyActions = AnyActions.TestCase
TestAnyActions.settings = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    stateful_step_count=30,
    suppress_health_check=list(HealthCheck),
)
