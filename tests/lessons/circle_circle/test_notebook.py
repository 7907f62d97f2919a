from lesson_lib.live import Held
from tests.driver import drag, tick
from tests.lessons.toys import lesson


def test_a_blast_lights_a_spark_which_lights_others():
    _, live = lesson("02", "Coloured sparks")
    drag(live, (16, 5))
    tick(live, 30, seconds=0.1)
    assert live.game.shots == 1 and len(live.game.sparks) < 36


def test_the_game_ends_when_every_spark_is_lit():
    names, _ = lesson("02", "Coloured sparks")
    game, ending = names["new_game"](), None
    while not ending:
        aim = Held() if game.blasts else Held(pressed=["Click"], pointer=game.sparks[0].center)
        ending = names["update"](game, aim, 0.1)
    assert ending == f"All lit! Shots: {game.shots}" and game.shots > 1


def test_with_blasts_twice_as_wide_one_shot_lights_almost_all():
    names, _ = lesson("02", "Coloured sparks", ("BLAST_SIZE = 2.5", "BLAST_SIZE = 5"))
    game = names["new_game"]()
    names["update"](game, Held(pressed=["Click"], pointer=(16, 9)), 0.1)
    while game.blasts:
        names["update"](game, Held(), 0.1)
    assert len(game.sparks) <= 4
