from bot.reports.club.board import board
from bot.store.club.games import ClubGame
from tests.support.asking import assert_fits_a_phone, words

NEAR_MISS = "crane", "moist", "madly", "mambo", "madam", "mamma"


def test_the_board_shows_each_mark_beside_its_letter_and_the_letters_used():
    reply = board(ClubGame(2022, "magma", NEAR_MISS[:5]), "You have tried MADAM.")
    assert_fits_a_phone(reply)
    lines = [line.strip() for line in words(reply).splitlines()]
    assert "M🔵  A🔵  D➖  A🔶  M🔶" in lines
    assert {"In the word: A M", "Ruled out: B C D E I L N O R S T Y", "Z X · V · · M"} < {*lines}


def test_the_review_of_a_miss_gives_no_tip_that_names_the_word():
    reply = board(ClubGame(2022, "magma", NEAR_MISS))
    assert "Better: The word" in words(reply)
    assert "magma" not in words(reply).lower()
    assert_fits_a_phone(reply)
