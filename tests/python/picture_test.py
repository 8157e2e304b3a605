import random
import unittest

import desc
from support import Case, command


def courses(path, left, end):
    """Every way on through the cells that are left, by brute force."""
    if path[-1] == end:
        return [] if left else [path]
    nearby = [desc.neighbor(path[-1], direction) for direction in range(4)]
    return [course for cell in nearby if cell in left
            for course in courses([*path, cell], left - {cell}, end)]


class PictureTest(Case):
    def test_a_picture_may_be_indented_or_a_list_or_have_comments(self):
        for picture in ("\n    ; a bend\n    .Bo*\n    #.A.\n  ", [".Bo*", "#.A."],
                        "\ufeff.Bo*\r\n#.A.\r\n"):
            game = desc.Game(picture)
            self.assertEqual((game.body, game.spam), ([(1, 2), (0, 2), (0, 1)], [(0, 3)]))
        self.assertEqual(str(desc.Game("..")), "BA")

    def test_the_players_frame_is_a_picture(self):
        board = command("play", "bfs", "first-steps", "--frame", 9).partition("\n\n")[0]
        game = desc.play("bfs", "first-steps")
        game.rewind(9)
        self.assertEqual(str(game), board)
        self.assertEqual(desc.Game(board).body, game.body)

    def test_an_error_says_where(self):
        for picture, words in [
                ("Bo.*", "picture:1:1: cell (0, 0): this body has no head A"),
                ("BoA.\n  ..A.", "picture:2:5: cell (1, 2): a second head A"),
                ("BoA.o", "picture:1:5: cell (0, 4): the body cannot run"),
                ("Aoo\nooo\nooB", "picture:1:1: cell (0, 0): the body can run more than one way"),
                ("BoA.x", "picture:1:5: 'x' is not a cell"),
                ("BoA.\n...", "picture:2: this row has 3 cells"),
                ("*...", "spam on a start cell"), ("", "empty")]:
            self.refuses(words, desc.Game, picture)

    def test_body_settles_an_unclear_picture(self):
        body = [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (2, 0), (2, 1), (2, 2)]
        self.assertEqual(desc.Game("Aoo\nooo\nooB", body=body).body, body)
        self.refuses("must list", desc.Game, "Aoo\nooo\nooB", body=body[::-1])
        self.refuses("jumps from 0,0 to 0,2", desc.Game, "...", body=[(0, 0), (0, 2)])
        self.refuses("0,3, which is not free", desc.Game, "...", body=[(0, 2), (0, 3)])
        self.refuses("0,0, which is not free", desc.Game, "...", body=[(0, 0), (0, 1), (0, 0)])

    def test_a_body_is_taken_just_when_it_has_one_course(self):
        dice, seen = random.Random(1), set()
        for _ in range(1500):
            cells = dice.sample([(row, col) for row in range(4) for col in range(4)],
                                dice.randint(2, 16))
            drawn = dict(zip(cells, "AB" + "o" * 14))
            rows = ["".join(drawn.get((row, col), ".") for col in range(4)) for row in range(4)]
            found = courses(cells[:1], set(cells[1:]), cells[1])
            seen.add(min(len(found), 2))
            if len(found) == 1:
                self.assertEqual(desc.Game(rows).body, found[0])
            else:
                self.refuses("more than one way" if found else "cannot run", desc.Game, rows)
        self.assertEqual(seen, {0, 1, 2})

    def test_a_long_hairpin_is_clear_and_a_great_coil_is_not(self):
        self.assertEqual(desc.Game(["A" + "o" * 1999, "B" + "o" * 1999]).length, 4000)
        self.refuses("more than one way", desc.Game, ["AB" + "o" * 38] + ["o" * 40] * 39)


if __name__ == "__main__":
    unittest.main()
