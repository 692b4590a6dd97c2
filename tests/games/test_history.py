from tests.support.positions import LOOP, game_after, notation


def branch(game, moves):
    for text in moves.split():
        game = game.branch(game.state.parse_move(text))
    return game


def choices(game):
    return notation(child.move for child in game.node.children)


def test_a_branch_is_kept_beside_the_main_line():
    game = branch(game_after("classic", "1 2 3").at(1), "9 8")
    assert notation(game.moves) == ["1", "9", "8"]
    assert choices(game.at(1)) == ["2", "9"]
    assert notation(game.main_line().moves) == ["1", "2", "3"]


def test_a_move_already_tried_is_followed_and_not_added_again():
    game = branch(game_after("classic", "1 2 3").at(1), "9 8")
    again = branch(game.main_line().at(1), "9")
    assert again == game.at(2)
    assert notation(again.undone) == ["8"]


def test_branches_nest_and_each_node_is_a_child_of_the_one_before():
    game = branch(branch(game_after("classic", "1 2 3").at(1), "9 8").at(2), "7 6")
    assert choices(game.at(2)) == ["8", "7"]
    assert all(game.nodes[n + 1] in game.nodes[n].children for n in range(game.ply))


def test_playing_and_cutting_drop_what_followed_and_nothing_else():
    game = branch(game_after("classic", "1 2 3").at(1), "9 8").at(2)
    assert choices(game.play(game.state.parse_move("7")).at(2)) == ["7"]
    assert (choices(game.cut()), choices(game.cut().at(1))) == ([], ["2", "9"])


def test_a_comment_leaves_the_line_alone_and_goes_with_its_move():
    game = branch(game_after("classic", "1 2 3").at(1), "9 8").at(1).commented("fork")
    assert (notation(game.line), game.comments) == (["1", "9", "8"], {1: "fork"})
    start = game.at(0)
    assert start.play(game.line[0]).comments == {1: "fork"}
    assert start.play(start.state.parse_move("5")).comments == {}


def test_a_collapse_shares_the_number_of_the_mark_before_it():
    assert game_after("quantum", f"{LOOP} @2 1-7").numbers == (1, 2, 3, 4, 4, 5)
