"""Every way in which a connection becomes a member."""

import asyncio

import pytest

from tictactoe_tui.match import Controls
from tictactoe_tui.remote.protocol import (
    VERSION,
    Farewell,
    Hello,
    NotMe,
    Paired,
    Propose,
    Said,
    SetPassword,
    TakeUp,
    Welcome,
)
from tictactoe_tui.server import limits
from tictactoe_tui.server.club import passwords
from tictactoe_tui.server.club.door import Occupant, who_makes_way
from tictactoe_tui.server.game_server import NAME, Login, NotAdmitted
from tictactoe_tui.server.ssh.session import edited

from .in_process import (
    PASSWORD,
    FakeApp,
    admitted,
    answering,
    app_of,
    club_in,
    command,
    in_a_loop,
    member_of,
    pair,
)
from .test_club import CLASSIC, club_of_two, code_in, only_challenge


async def name_of(club, *arguments, **answers):
    return club.state.members[(await admitted(club, *arguments, **answers)).member].name


class Slowly:
    """Someone at the door whose password waits until the test lets it go."""

    def __init__(self, club, code, name):
        self.is_asked, self.goes_on, self._name = asyncio.Event(), asyncio.Event(), name
        self.outcome = asyncio.create_task(club.identify(Login(code, None, "there"), self._ask))

    async def _ask(self, text, prompt):
        if prompt == NAME:
            return self._name
        self.is_asked.set()
        await self.goes_on.wait()
        return PASSWORD

    async def is_refused(self):
        self.goes_on.set()
        with pytest.raises(NotAdmitted):
            await self.outcome


@in_a_loop
async def test_codes(home):
    club = await club_in(home)
    code = club.state.code
    assert all(map(club.accepts, (code, code.upper(), code.replace("-", ""))))
    assert not any(map(club.accepts, ("", "play", code[:-1], "é", "\udc80")))
    assert (await club_in(home, is_open=True)).accepts("play")


@in_a_loop
async def test_a_member_with_no_key_comes_back_by_name_and_password(home):
    club = await club_in(home)
    jo = await member_of(club, None, "Jo")
    club = await club_in(home)
    for key in (None, "a key that the club does not know"):
        assert (await admitted(club, club.state.code, key, "JO ")).member == jo.visitor.member
    with pytest.raises(NotAdmitted, match="password is wrong"):
        await admitted(club, club.state.code, None, "Jo", "open sesame!")
    assert [member.name for member in club.state.members] == ["Jo"]
    assert not any(b"sesame" in path.read_bytes() for path in club.folder.glob("club.db*"))


@pytest.mark.parametrize(
    ("name", "password", "why"),
    [
        ("Ann", PASSWORD, "has no password"),
        ("", PASSWORD, "need a name"),
        ("Jo", "short", "No pass"),
    ],
)
@in_a_loop
async def test_nobody_sets_the_password_of_anothers_name_or_joins_without_one(
    home, name, password, why
):
    club, *_ = await club_of_two(home)
    with pytest.raises(NotAdmitted, match=why):
        await admitted(club, club.state.code, None, name, password)
    assert [(m.name, m.password) for m in club.state.members] == [("Ann", ""), ("Bob", "")]


@in_a_loop
async def test_a_members_own_key_sets_a_password_and_a_password_does_not(home):
    club, ann, _ = await club_of_two(home)
    ann.send(SetPassword())
    assert (await (await ann.served)(answering(""))).member == ann.visitor.member
    by_password = await member_of(club, None, "Ann")
    assert by_password.visitor.member == ann.visitor.member
    assert await by_password.ask(SetPassword()) == await by_password.ask(NotMe()) != ""


@in_a_loop
async def test_a_retired_invite_admits_members_by_key_or_password_and_no_newcomer(home):
    club, *_ = await club_of_two(home)
    await member_of(club, None, "Kim")
    old, slow = club.state.code, Slowly(club, club.state.code, "Late")
    await slow.is_asked.wait()
    new = code_in(await command(club, "new_code"))
    await slow.is_refused()
    assert (club.takes_key(old, "Ann"), club.takes_key(old, "Eve")) == (True, False)
    for key in ("Eve", None):
        with pytest.raises(NotAdmitted, match="club's invite"):
            await admitted(club, old, key, "Eve")
    for code, key, name in ((old, "Ann", "Ann"), (old, None, "Kim"), (new, "Eve", "Eve")):
        assert club.accepts(code)
        assert await name_of(club, code, key, name) == name


@pytest.mark.parametrize("key", [None, "the friend's key"])
@in_a_loop
async def test_a_private_invite_leads_one_newcomer_to_one_table_and_then_identifies_nobody(
    home, key
):
    club, ann, bob = await club_of_two(home)
    await ann.ask(Propose(CLASSIC, is_private=True))
    challenge = await only_challenge(ann)
    code = code_in(challenge.invite)
    assert code not in repr(bob.lobby.challenges)
    assert await bob.ask(TakeUp(challenge.id)) == "that challenge is gone"
    assert await name_of(club, code, "Ann") == "Ann"
    second = Slowly(club, code, "Gus")
    await second.is_asked.wait()
    friend = await member_of(club, key, "Fay", code)
    await second.is_refused()
    friend.send(TakeUp(friend.received[Welcome].challenge))
    await ann.receives(Paired)
    club = await club_in(home)
    assert await name_of(club, code, "Ann") == "Ann"
    for name in ("Fay", "Zed"):
        with pytest.raises(NotAdmitted):
            await admitted(club, code, None, name, "a wrong guess")
    assert (await member_of(club, key, "Fay", code)).lobby.own_games


@in_a_loop
async def test_a_pupil_who_comes_back_replaces_her_dead_link_and_is_led_to_her_game(home):
    club = await club_in(home)
    jo, bob = await member_of(club, None, "Jo"), await member_of(club, "Bob")
    table = await pair(jo, bob, CLASSIC._replace(clock=Controls.parse("3+2")))
    await jo.act("Play", "5")
    assert (await member_of(club, None, "Jo")).received[Welcome].table == table
    assert "taken your place" in (await jo.receives(Farewell)).text


@in_a_loop
async def test_a_neighbour_on_the_same_key_throws_nobody_out_until_they_enter_a_game(home):
    club, ann, bob = await club_of_two(home)
    neighbour = await member_of(club, "Ann")
    table = await pair(ann, bob, CLASSIC._replace(clock=Controls.parse("3+2")))
    assert "Ann's game with Bob" in (await neighbour.receives(Said)).text
    assert Paired not in neighbour.received
    neighbour.send(NotMe())
    jo = await app_of(club, await (await neighbour.served)(answering("Jo")))
    assert jo.received[Welcome].name == "Jo"
    assert not await ann.act("Play", "5")
    again = await member_of(club, "Ann")
    assert (again.received[Welcome].table, Farewell in ann.received) == ("", False)
    await again.sit(table)
    await ann.receives(Farewell)


@pytest.mark.parametrize("key", [None, "a new key", "Bob"])
@in_a_loop
async def test_recover_voids_the_key_and_the_password_and_its_line_works_once(home, key):
    club, ann, _ = await club_of_two(home)
    await club.door.set_password(ann.visitor, answering("", "the old password"))
    invite = club.state.code
    first, line = [code_in(await command(club, "recover", "Ann")) for _ in range(2)]
    assert not club.accepts(first)
    for old_key in ("Ann", None):
        with pytest.raises(NotAdmitted, match="has no password"):
            await admitted(club, invite, old_key, "Ann", "the old password")
    assert club.takes_key(line, str(key)) == (key != "Bob")
    rival = Slowly(club, line, "")
    await rival.is_asked.wait()
    assert await name_of(club, line, key) == "Ann"
    await rival.is_refused()
    with pytest.raises(NotAdmitted):
        await admitted(club, line, None, "Ann", "someone else's")
    assert await name_of(club, invite, None if key == "Bob" else key, "Ann") == "Ann"
    assert await name_of(club, invite, "Bob") == "Bob"


@pytest.mark.parametrize("action", ["recover", "ban", "remove"])
@in_a_loop
async def test_the_operator_stops_a_login_that_is_half_done(home, action):
    club = await club_in(home)
    known = await admitted(club, club.state.code, None, "Jo")
    slow = Slowly(club, club.state.code, "Jo")
    await slow.is_asked.wait()
    await command(club, action, "Jo")
    await slow.is_refused()
    with pytest.raises(NotAdmitted):
        club.admit(known, [])
    app = FakeApp(club, known)
    app.send(Hello(VERSION))
    await app.receives(Farewell)
    assert Welcome not in app.received


@in_a_loop
async def test_a_ban_alone_keeps_a_pupil_from_joining_anew(home):
    club, *_ = await club_of_two(home)
    old = club.state.code
    assert code_in(await command(club, "ban", "Bob")) == club.state.code != old
    with pytest.raises(NotAdmitted, match="club's invite"):
        await admitted(club, old, None, "Bobby")
    assert "under --open nothing" in await command(await club_in(home, is_open=True), "ban", "Ann")


@in_a_loop
async def test_a_hash_is_salted_and_takes_any_form_of_the_same_text():
    one, other = [await passwords.hashed("passwo\u0308rd") for _ in range(2)]
    assert one != other
    assert await passwords.hashed("passw\u00f6rd", one) == one


@pytest.mark.parametrize(
    ("names", "addresses", "wait"), [("aaaaaa", "uvwxyz", 10), ("abcdef", "uuuuuu", 1)]
)
@in_a_loop
async def test_wrong_guesses_are_slowed_and_the_real_member_waits_only_one_turn(
    monkeypatch, names, addresses, wait
):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(limits, "time", type("Clock", (), {"monotonic": lambda: 0}))
    monkeypatch.setattr(limits, "GUESSES_AN_ADDRESS", (1, 5))
    monkeypatch.setattr(passwords.asyncio, "sleep", sleep)
    guesses, stored = passwords.Guesses(), await passwords.hashed(PASSWORD)
    for name, address in [*zip(names, addresses, strict=True)][:5]:
        assert not await guesses.is_right("a guess", stored, name, address)
    assert await guesses.is_right(PASSWORD, stored, "someone else", "elsewhere")
    assert waits == []
    assert await guesses.is_right(PASSWORD, stored, names[5], addresses[5])
    assert waits == [wait]


@in_a_loop
async def test_a_password_that_is_typed_again_is_never_taken_for_a_name(home):
    club, prompts = await club_in(home), []
    jo = await member_of(club, None, "Jo")
    answers = iter(["Jo", "open sesamr", PASSWORD])

    async def ask(text, prompt):
        prompts.append(prompt)
        return next(answers)

    visitor = await club.identify(Login(club.state.code, "a new key", "there"), ask)
    assert (visitor.member, prompts.count(NAME)) == (jo.visitor.member, 1)


@in_a_loop
async def test_a_new_password_ends_the_links_that_came_by_the_old_one(home):
    club, ann, _ = await club_of_two(home)
    await club.door.set_password(ann.visitor, answering(""))
    thief = await member_of(club, None, "Ann")
    await app_of(club, await club.door.set_password(ann.visitor, answering("", "another one")))
    assert "has changed" in (await thief.receives(Farewell)).text


def test_a_line_at_the_door_is_edited_by_backspace_and_takes_no_escape_code():
    assert edited("x\x15Zo\x1b[Dëë\x7f\x1b[200~!\x1b[201~\x07\x1bOA".encode()) == "Zoë!"


def test_nobody_who_is_in_a_game_makes_way():
    playing, idle = Occupant("Ann", "one", True), Occupant("Bob", "two", False)
    back = Occupant("Cy", "three", True)
    assert who_makes_way(back, [playing, idle], kept=0, seats=2) == idle
    with pytest.raises(NotAdmitted, match="full"):
        who_makes_way(back, [playing, idle._replace(is_in_a_game=True)], kept=0, seats=2)
